"""Statistics: arrays in, frozen results out. The IRLS that they share is `logisim.fit`."""
