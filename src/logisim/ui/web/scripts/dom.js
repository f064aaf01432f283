// Finding elements and hearing their events.

/** An element that the templates always hold. @param {ParentNode} within @param {string} selector */
export function find(within, selector) {
  return /** @type {Control} */ (within.querySelector(selector));
}

/** @param {ParentNode} within @param {string} selector */
export function findAll(within, selector) {
  return /** @type {Control[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementEventMap} Type
 * @param {EventTarget} source
 * @param {Type} type
 * @param {(target: Control, event: HTMLElementEventMap[Type]) => unknown} handler
 */
export function on(source, type, handler, capture = false) {
  const listener = (/** @type {any} */ event) => handler(event.target, event);
  source.addEventListener(type, listener, capture);
}

/** `checkVisibility` would need iOS 17.4. @param {Element | null | undefined} element */
export function isShown(element) {
  return Boolean(element?.getClientRects().length);
}
