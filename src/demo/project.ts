/** The made-up project. Its host is reserved for examples, and is never looked up. */
export const owner = "@demo";
export const projectName = "rebuild";
export const origin = "https://copr.example.org";
export const projectUrl = `${origin}/coprs/g/demo/${projectName}/`;
