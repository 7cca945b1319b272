/** The made-up project. Its host is reserved for examples, and is never looked up. */
export const owner = "@demo";
export const projectName = "rebuild";
export const projectUrl = `https://copr.example.org/coprs/g/demo/${projectName}/`;
