/** A shell command that prints `USER/` for the username in copr-cli's configuration, and nothing else of that file. */
export const ownerCommand = String.raw`sed -n 's|^username *[=:] *\([[:alnum:]_.-]*\)[[:space:]]*$|\1/|p' ~/.config/copr 2>/dev/null`;
