/** Whether this is the build that becomes riffle.html. */
export const IS_ONE_FILE = import.meta.env.MODE === "one-file";
