// A value that the browser keeps. Its storage may be off or full, and then nothing is kept.

export const kept = (storage, name) => ({
  read(fallback) {
    try {
      return JSON.parse(window[storage].getItem(`letterbase.${name}`)) ?? fallback;
    } catch {
      return fallback;
    }
  },
  write(value) {
    try {
      window[storage].setItem(`letterbase.${name}`, JSON.stringify(value));
    } catch {}
    return value;
  },
});
