/** The build and the test runner both give a file's text for this suffix. */
declare module '*?raw' {
  const text: string;
  // oxlint-disable-next-line import/no-default-export -- the shape is Vite's
  export default text;
}
