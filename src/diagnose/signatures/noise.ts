import { routine } from "./generic.ts";
import { matches } from "./table.ts";

const consequences = [
  /^g?make(?:\[\d+\])?: (?:\*\*\* (?:\[.*\] Error \d+|Waiting|Deleting)|(?:Entering|Leaving) directory|Target .* not remade|Nothing to be done)/,
  /^\S+:\d+: recipe for target |^ninja: (?:build stopped|Entering)|^FAILED: (?:\[code=\d+\] )?\S*[./]|^scons: (?:\*\*\* \[.*Error \d+$|building terminated)|^FAIL$|^INFO: (?:autodetecting|calculating) backend/,
  /^collect2: error: ld returned|error: linker command failed|^compilation terminated|warnings being treated as errors$|^\d+ (?:warnings? and \d+ )?errors? generated/,
  /^ *error: (?:command '\S+' failed with exit|subprocess-exited-with-error|metadata-generation-failed|failed-wheel-build|could not compile|aborting due to|test failed, to rerun)/,
  /^ *(?:[×│╰]|note: This (?:error originates|is an issue)|hint: See above|\[end of output\]|full command: |cwd: )/,
  /^ *(?:ERROR: )?Failed (?:building wheel|to build )|finished with status 'error'$|^ERROR Backend subprocess exited|\bCalledProcessError: /,
  /^(?:\S*\/)?tar: (?:Error is not recoverable|Child returned status|Exiting with failure|Removing leading)|^autoreconf: .*failed with exit/,
  /^npm (?:ERR!|error)(?:$| (?:A complete log|code ELIFECYCLE|code 1$|errno|path |command |Lifecycle|Exit status))|^error Command failed with exit code/,
  /^\[ERROR\](?:$| (?:-> \[Help|To see the full|Re-run Maven|For more information|\[Help \d|After correcting| +mvn ))/,
  /^-- Configuring incomplete|^See also "|^A full log can be found|^Errors while running CTest|^error: query of specfile|^can't parse specfile/,
  /^Try ['`‘]\S+ --help['’] for more information/,
  /^Usage: For basic information|^Compilation failed: \d+ error|^\* removing |^\(complete log in |^Consider adjusting the PKG_CONFIG_PATH|^Call Stack \(most/,
  /\bCommand '.*' (?:failed\.|returned non-zero exit status \d+\.?)$|^(?:During handling of the above|The above exception was the)/,
  /^\W*(?:See .* for (?:more )?(?:details|information)|For (?:more|further) (?:information|details)|(?:Please|You can) report |A bug report can be|The full traceback has been saved|note: run with |Execution halted$|See full trace by)/,
  /^npm (?:ERR!|error) +(?:To see a list|npm run$)|^\S*gyp ERR! (?:stack +at |System |command |cwd |node(?:-\S+)? -v |not ok)/,
  /^You can try to add to command line|^ +--(?:skip-|no-best|allowerasing)|^\(try to add '|^Failed to resolve the transaction/,
];

/** rpm prints these messages as errors, but builds the package all the same. */
const survived = /^(?:error: | +)(?:%changelog not in descending chronological order|bad date in %changelog)/;

const wrappers = [
  /^RPM build (?:errors|warnings):|^(?:error: | +)Bad exit status from |^\++ |^Child return ?code |^LEAVE do |^EXCEPTION: /,
  /^(?:Start|Finish)(?:\(bootstrap\))?: |^INFO: |^\/var\/lib\/mock\/\S+$|^ERROR: (?:Exception\(|Command failed)|^ # |^mockbuild\.exception\.Error: Command/,
  /^Copr build error: (?:Mock b|B)uild failed|^WARNING: \w+ command failed, retrying|^(?:cmd: \[|rc: -?\d+$)|^(?:```|~~~)/,
  /^Executing\(|^### VM INTERACTION|^\S+ failed "build \S+" at |^exit \.\.\.$/,
];

/** Stack frames, quoted source, rules and lists, which make a message long without putting anything after it. */
const padding =
  /^\s+(?:at |from |File "|\.\.\. \d+ more$|no (?:file|field) |\d+: +(?:0x|\w+::))|^[\s^~=*_-]*$|^ *Traceback \(most recent|^Node\.js v\d|^Extension modules: |^(?:Current t|T)hread 0x|^\t\S+\.go:\d|^Check import: |^[ \d]+\|(?: |$)/;

/** Lines that show that the build went on: compiler commands, progress and configure's probes. */
const work =
  /^ *(?:\[ *\d+(?:%|\/\d+)\]|checking |-- \w|libtool: |(?:CC|CXX|LD|CCLD|CXXLD|GEN|AR|Compiling) |(?:copying|creating|Installing|installing) |(?:\S*\/)?(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+|install) -)/;

const pass =
  /^ *(?:\d+: )?(?:PASS\b|ok\b|--- PASS|\[ +OK \]|[✓✔] )| (?:PASSED|Passed|OK)\b|\.\. ?(?:ok|passed|PASS)\b|\[ *(?:PASS(?:ED)?|SUCCESS) *\]|: (?:ok|passed|PASS)$/;

/** Whether a line says nothing about why a build failed. */
export function isNoise(text: string): boolean {
  const says = (pattern: RegExp): boolean => matches(pattern, text);
  return says(padding) || says(survived) || consequences.some(says) || wrappers.some(says);
}

/** Whether a line is one that rpmbuild, mock or the driver prints around a program's output, or a command's trace. */
export function isWrapperLine(text: string): boolean {
  return wrappers.some((pattern) => matches(pattern, text));
}

/** Whether a line is source code that a compiler quotes, or the marks under that code. */
export function isQuotedSource(text: string): boolean {
  return /^[ \d]+\|(?: |$)|^ *[~^]+$/.test(text);
}

export function isRoutine(text: string): boolean {
  return matches(routine, text);
}

export function showsPassedTest(text: string): boolean {
  return matches(pass, text);
}

export function showsWork(text: string): boolean {
  return matches(work, text) || showsPassedTest(text);
}
