// Hints about what recent releases of Python, and of its usual tools, have removed.
import { about, type Hint } from "./hint.ts";

function removed(since: string, sample: string, pattern: RegExp, remedy: string): Hint {
  return { sample, pattern, since, advice: `Python ${since} has removed ${remedy}` };
}

const noModule = (names: string): RegExp => new RegExp(`No module named '(?<module>${names})['.]`);
const lacking = (module: string, names: string): RegExp =>
  new RegExp(
    `(?:module '${module}' has no attribute '(?=(?:${names})')|cannot import name '(?=(?:${names})' from '${module}'))(?<name>\\w+)`,
  );

const python = about(
  ["python3", "python3-base"],
  [
    removed(
      "3.10",
      "AttributeError: module 'collections' has no attribute 'Mapping'",
      lacking("collections", "[A-Z]\\w+"),
      "collections.$<name>. Import it from collections.abc.",
    ),
    removed(
      "3.11",
      "AttributeError: module 'inspect' has no attribute 'getargspec'",
      lacking("inspect", "getargspec|formatargspec"),
      "inspect.$<name>. Use inspect.signature or getfullargspec.",
    ),
    removed(
      "3.11",
      "AttributeError: module 'asyncio' has no attribute 'coroutine'",
      lacking("asyncio", "coroutine"),
      "asyncio.coroutine. Use async def.",
    ),
    removed(
      "3.11",
      "ValueError: invalid mode: 'U'",
      /ValueError: invalid mode: '\w?U\w?'/,
      "the mode 'U' of open(). Drop the U.",
    ),
    {
      sample: "re.PatternError: global flags not at the start of the expression at position 1",
      pattern: /global flags not at the start of the expression/,
      advice: "Since Python 3.11, a flag such as (?i) must open the regular expression. Move it there.",
    },
    removed(
      "3.12",
      "ModuleNotFoundError: No module named 'imp'",
      noModule("imp"),
      "the module imp. Port the code to importlib, or update to a release without it.",
    ),
    removed(
      "3.12",
      "ModuleNotFoundError: No module named 'asyncore'",
      noModule("asyncore|asynchat|smtpd"),
      "the module $<module>. Port the code to asyncio, or update to a release without it.",
    ),
    removed(
      "3.12",
      "AttributeError: 'SumTest' object has no attribute 'assertEquals'. Did you mean: 'assertEqual'?",
      /object has no attribute '(?<name>assert(?:(?:Not)?(?:Almost)?Equals|(?:Not)?RegexpMatches|RaisesRegexp|DictContainsSubset|_)|fail(?:Unless|If)\w*)'/,
      "unittest's old name $<name>. Use assertEqual, assertRegex, assertTrue and their like.",
    ),
    removed(
      "3.12",
      "AttributeError: module 'configparser' has no attribute 'SafeConfigParser'",
      /(?:attribute|name) '(?<name>SafeConfigParser|readfp)'/,
      "$<name>. Use ConfigParser and its read_file. In a bundled versioneer.py, update that.",
    ),
    removed(
      "3.12",
      "AttributeError: module 'ssl' has no attribute 'wrap_socket'",
      lacking("ssl", "wrap_socket|match_hostname"),
      "ssl.$<name>. Use an SSLContext.",
    ),
    removed(
      "3.13",
      "ModuleNotFoundError: No module named 'cgi'",
      noModule(
        "aifc|audioop|cgi|cgitb|chunk|crypt|imghdr|lib2to3|mailcap|nis|nntplib|ossaudiodev|pipes|sndhdr|spwd|sunau|telnetlib|uu|xdrlib",
      ),
      "the module $<module> from its standard library. Patch the code, or update to a release without it.",
    ),
    removed(
      "3.13",
      "AttributeError: module 'unittest' has no attribute 'makeSuite'",
      lacking("unittest", "makeSuite|findTestCases|getTestCaseNames"),
      "unittest.$<name>. Use the methods of unittest.TestLoader.",
    ),
    removed(
      "3.14",
      "AttributeError: module 'ast' has no attribute 'Num'",
      lacking("ast", "Num|Str|Bytes|NameConstant|Ellipsis"),
      "ast.$<name>. Use ast.Constant and its value.",
    ),
    removed(
      "3.14",
      "AttributeError: module 'pkgutil' has no attribute 'find_loader'",
      lacking("pkgutil", "find_loader|get_loader"),
      "pkgutil.$<name>. Use importlib.util.find_spec.",
    ),
    removed(
      "3.14",
      "AttributeError: module 'asyncio' has no attribute 'get_child_watcher'",
      lacking("asyncio", "\\w*[Cc]hild_?[Ww]atcher"),
      "asyncio's child watchers. Take $<name> out: subprocesses work without it.",
    ),
    {
      sample: "RuntimeError: There is no current event loop in thread 'MainThread'.",
      pattern: /There is no current event loop in thread 'MainThread'/,
      since: "3.14",
      advice:
        "Since Python 3.14, asyncio.get_event_loop() makes no loop. Use asyncio.run(), or new_event_loop() and set_event_loop().",
    },
    removed(
      "3.15",
      "ModuleNotFoundError: No module named 'sre_compile'",
      noModule("sre_(?:compile|constants|parse)"),
      "the module $<module>. Patch the code to use re, or update to a release that does.",
    ),
    {
      sample: "hello.c:216:12: fatal error: longintrepr.h: No such file or directory",
      pattern: /fatal error: '?longintrepr\.h/,
      advice: "Python 3.11 has moved longintrepr.h. Remove the generated C files, and run Cython anew.",
    },
    {
      sample:
        "hello.c:9:23: error: '_PyErr_StackItem' has no member named 'exc_type'\nhello.c: In function '__Pyx_GetException':",
      pattern: /error: .*\b_?Py[A-Z_]/,
      beside: /__[Pp]yx_/,
      kinds: ["compile"],
      advice:
        "An old Cython made $<file>, which does not fit $<installed|this Python>. Remove the generated C files, and run Cython anew.",
    },
    {
      sample: "hello.c:4:3: error: implicit declaration of function 'PyEval_CallObject'",
      pattern: /error: .*'(?<name>_?Py[A-Z_]\w+)'/,
      kinds: ["compile"],
      advice:
        "$<name> has changed or gone in $<installed|this Python>. Port $<file> to its C API, or update to a release that supports it.",
    },
    {
      sample:
        "error: the configured Python interpreter version (3.14) is newer than PyO3's maximum supported version (3.13)",
      pattern: /./,
      beside: /is newer than PyO3's maximum supported version/,
      advice:
        "This PyO3 is older than $<installed|this Python>. Update the pyo3 crate, or export PYO3_USE_ABI3_FORWARD_COMPATIBILITY=1.",
    },
  ],
);

const setuptools = about(
  ["python3-setuptools"],
  [
    {
      sample: "ModuleNotFoundError: No module named 'pkg_resources'",
      pattern: noModule("pkg_resources"),
      since: "82",
      isOnlyIfInstalled: true,
      advice:
        "setuptools 82 has removed pkg_resources. Port the code to importlib.metadata and importlib.resources. With an older one, BuildRequires: python3dist(setuptools) brings it.",
    },
    {
      sample: "error: invalid command 'test'",
      pattern: /invalid command 'test'|No module named 'setuptools\.command\.test'/,
      advice: "setuptools 72 has removed setup.py test. Run the tests with %pytest, or with %{python3} -m unittest.",
    },
    {
      sample: "ValueError: invalid pyproject.toml config: `project.license`.",
      pattern: /(?:invalid pyproject\.toml config|configuration error): '?project\.license/,
      advice:
        'A license given as a string needs setuptools 77 or later. For $<installed|an older one>, patch it to license = {text = "…"}, and drop license-files.',
    },
    {
      sample: "setuptools.errors.InvalidConfigError: License classifiers have been superseded by license expressions",
      pattern: /License classifiers have been superseded/,
      advice:
        'Remove the "License ::" classifiers from pyproject.toml: setuptools refuses them beside a license expression.',
    },
    {
      sample: "error in hello setup command: use_2to3 is invalid.",
      pattern: /use_2to3 is invalid/,
      advice: "setuptools 58 has removed use_2to3. Take it out of setup.py, and port what is still Python 2.",
    },
  ],
);

const others: readonly Hint[] = [
  {
    sample: "AttributeError: module 'numpy' has no attribute 'float'.",
    pattern: /module 'numpy' has no attribute '(?<name>float|int|bool|object|str|complex)'/,
    about: ["python3-numpy"],
    advice: "NumPy 1.24 has removed np.$<name>. Use the built-in $<name>, or update to a release that does.",
  },
  {
    sample: "AttributeError: `np.float_` was removed in the NumPy 2.0 release. Use `np.float64` instead.",
    pattern: /'(?<name>[\w.]+)' was removed in the NumPy 2\.0 release\. Use '(?<other>[\w.]+)'/,
    about: ["python3-numpy"],
    advice: "NumPy 2.0 has removed $<name>. Use $<other>, or update to a release that does.",
  },
  {
    sample:
      "ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject",
    pattern: /numpy\.\w+ size changed|numpy\.core\.multiarray failed to import/,
    about: ["python3-numpy"],
    advice:
      "An extension module was built for another NumPy than $<installed|this one>. Rebuild the package that the traceback ends in.",
  },
  {
    sample:
      "hello.pyx:4:8: Cannot assign type 'void (void) except *' to 'callback'. Exception values are incompatible. Suggest adding 'noexcept' to the type of 'frob'.",
    pattern: /Exception values are incompatible/,
    about: ["python3-cython"],
    advice: "Since Cython 3, a C function passes exceptions on. Mark the callback in $<file> noexcept.",
  },
  {
    sample: "hello.pyx:2:18: undeclared name not builtin: long",
    pattern: /undeclared name not builtin: (?<name>long|unicode|basestring|xrange)\b/,
    about: ["python3-cython"],
    advice: "Cython 3.1 has dropped Python 2's $<name>. Use Python 3's int, str or range in $<file>.",
  },
  {
    sample: "ValueError: Globs did not match any module: hello",
    pattern: /Globs did not match any module: (?<module>.*)/,
    advice:
      "No module $<module> was installed. Give %pyproject_save_files the name that is imported, which may not be the project's.",
  },
  {
    sample: "FileNotFoundError: [Errno 2] No such file or directory: 'requirements.txt'",
    pattern:
      /FileNotFoundError: .* directory: '(?:[^']*\/)?(?<name>[^'/]+\.(?:txt|md|rst|in|cfg|toml)|VERSION|LICENSE|README)'/,
    kinds: ["configure", "compile"],
    advice:
      "The sources lack $<name>, as an sdist often does. Use the forge's archive, add the file as a source, or patch out what reads it.",
  },
];

export const pythonHints: readonly Hint[] = [...python, ...setuptools, ...others];
