// Panel compiles a component's code as TypeScript, which held up the first curve by 90 ms. Inside a
// string, the files of scripts/ pass through that untouched.
const code = new Blob([SCRIPTS], { type: "text/javascript" });
export const { render } = await import(URL.createObjectURL(code));
