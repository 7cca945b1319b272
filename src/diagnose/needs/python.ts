import { addIt, asSaid, isNamedAfter, type Naming, provided, type Wording } from "./need.ts";

/** Spells a distribution's name in the normal form of PEP 503, as rpm's dependency generator does. */
const distributionName = (said: string): string => `python3dist(${said.toLowerCase().replace(/[-_.]+/g, "-")})`;
const distribution: Naming = (said, context) => {
  if (!isNamedAfter(said, context)) return { name: distributionName(said), nextStep: addIt, language: "Python" };
  const nextStep =
    "The package looks up its own metadata. Run this against the copy in %{buildroot}, as %pytest does, or put that on PYTHONPATH.";
  return { name: said, isOwn: true, nextStep };
};
const python = provided(() => "python3");

/** Well-known modules whose distribution has another name. */
const distributions = new Map(
  Object.entries({
    attr: "attrs",
    Bio: "biopython",
    _cffi_backend: "cffi",
    elftools: "pyelftools",
    flit_core: "flit-core",
    ldap: "python-ldap",
    libvirt: "libvirt-python",
    magic: "file-magic",
    markdown_it: "markdown-it-py",
    mpl_toolkits: "matplotlib",
    MySQLdb: "mysqlclient",
    nacl: "pynacl",
    OpenGL: "pyopengl",
    "pdm.backend": "pdm-backend",
    "poetry.core": "poetry-core",
    skimage: "scikit-image",
    slugify: "python-slugify",
    socks: "pysocks",
    systemd: "systemd-python",
    websocket: "websocket-client",
    wx: "wxpython",
    xdist: "pytest-xdist",
    Xlib: "python-xlib",
    bs4: "beautifulsoup4",
    Crypto: "pycryptodome",
    Cryptodome: "pycryptodomex",
    cairo: "pycairo",
    cv2: "opencv",
    dateutil: "python-dateutil",
    dbus: "dbus-python",
    distutils: "setuptools",
    dns: "dnspython",
    dotenv: "python-dotenv",
    gi: "pygobject",
    git: "gitpython",
    jwt: "pyjwt",
    mesonpy: "meson-python",
    OpenSSL: "pyopenssl",
    PIL: "pillow",
    pkg_resources: "setuptools",
    poetry: "poetry-core",
    serial: "pyserial",
    skbuild: "scikit-build",
    sklearn: "scikit-learn",
    usb: "pyusb",
    xdg: "pyxdg",
    yaml: "pyyaml",
    zmq: "pyzmq",
  }),
);

/** Namespace packages that many distributions share. Python's error names only this first part of the import. */
const namespace = /^(?:azure|backports|google|jaraco|pdm|repoze|ruamel|sphinxcontrib|zope)$/;
/** Modules of Python's standard library that Fedora ships in separate packages. */
const libraryParts = new Map(Object.entries({ tkinter: "python3-tkinter", _tkinter: "python3-tkinter" }));
/** Matches a module in a namespace where each module is a distribution of its own. */
const inNamespace = /^(?:backports|jaraco|repoze|ruamel|sphinxcontrib|zope)\.\w+$/;

/** The frame that imports a module may lie in a directory that is named after the module's package. */
const importersDirectory = /File "\/usr\/(?:share|libexec|lib(?:64)?)\/([\w.+-]+)\/(?<top>\w+)\//;

const pythonModule: Naming = (said, context) => {
  const [top = ""] = said.split(".");
  if (
    isNamedAfter(top, context) ||
    /^(?:tests?|testing|conftest|src|utils?|helpers?|common|_?version|setup)$/.test(top)
  ) {
    const nextStep = "$<said> is the package's own module. Check that it is built and installed, and on PYTHONPATH.";
    return { name: said, isOwn: true, nextStep };
  }
  const [, directory, importer] = importersDirectory.exec(context.message) ?? [];
  const own = namespace.test(top) ? said : top;
  const providers = [`python3-${own}`, ...(directory && importer === top ? [directory] : [])];
  const known =
    libraryParts.get(said) ?? (distributions.has(said) ? distributionName(distributions.get(said) ?? "") : undefined);
  if (known !== undefined) return { name: known, nextStep: addIt, providers, language: "Python" };
  if (inNamespace.test(said) || (/^[^_][^.]*$/.test(said) && !namespace.test(said))) {
    const nextStep = `${addIt}, or the distribution that ships $<said> by another name.`;
    return { name: distributionName(said), nextStep, providers, language: "Python" };
  }
  // Python names the first part of an import that it cannot find, so the parts before it are there.
  const nextStep =
    "Python finds no module $<said>. Add the package that has it to BuildRequires. If that is installed, it is of another version, or was built for another Python.";
  return { name: said, nextStep, isUnsure: true, providers, language: "Python" };
};

/** A build backend is named by a module inside its distribution. */
const backend: Naming = (said, context) =>
  pythonModule(distributions.has(said) ? said : said.replace(/\..*/, ""), context);

const requirement = /(?<name>[A-Za-z](?:[\w.-]*\w)?(?:\[[\w,-]+\])?) ?(?<wanted>[<>=!~][<>=!~\w.,* ]*[\w*])?/.source;

const pluginsByFixture: Partial<Record<string, string>> = {
  mocker: "pytest-mock",
  qtbot: "pytest-qt",
  event_loop: "pytest-asyncio",
  requests_mock: "requests-mock",
};

export const pythonNeeds: readonly Wording[] = [
  {
    sample: "ModuleNotFoundError: No module named 'yaml'",
    gives: ["python3dist(pyyaml)"],
    pattern: /(?:(?:Error|\(exception): No module named '|python(?:3[\d.]*)?: No module named )(?<name>\w+(?:\.\w+)*)/,
    naming: pythonModule,
    alone: "root",
    mentions: /^ +File "/,
  },
  {
    sample: "ImportError: No module named frob",
    gives: ["frob"],
    pattern: /(?:ImportError|python2[\d.]*): No module named (?<name>\w[\w.]*)/,
    naming: asSaid("Python 2 finds no module $<names>. Add the package that has it to BuildRequires, or use Python 3."),
    alone: "root",
  },
  {
    sample: "BackendUnavailable: Cannot import 'frob_build.api'",
    gives: ["python3dist(frob-build)"],
    pattern:
      /(?:BackendUnavailable: Cannot import '|no theme named '|cannot import Python3? module )(?<name>\w+(?:\.\w+)?)/,
    naming: backend,
    alone: "root",
  },
  {
    sample: "ERROR: python3 is missing modules: frob, knob",
    gives: ["python3dist(frob)", "python3dist(knob)"],
    pattern: / is missing modules: (?<list>.+)/,
    entry: /(?<name>[\w.]+)/,
    naming: pythonModule,
  },
  {
    sample: "pkg_resources.DistributionNotFound: The 'frob>=2.1' distribution was not found and is required by knob",
    gives: ["python3dist(frob) >= 2.1"],
    pattern: new RegExp(
      `(?:DistributionNotFound: The '|PackageNotFoundError: (?:No package metadata was found for )?)${requirement}`,
    ),
    naming: distribution,
    alone: "root",
  },
  {
    sample:
      "pkg_resources.VersionConflict: (frob 1.4 (/usr/lib/python3.9/site-packages), Requirement.parse('frob>=2'))",
    gives: ["python3dist(frob) >= 2"],
    pattern: new RegExp(`VersionConflict: \\(\\S+ (?<found>\\S+) .*?Requirement\\.parse\\('${requirement}`),
    naming: distribution,
    alone: "root",
  },
  {
    sample: "ERROR: Could not find a version that satisfies the requirement Frob_Knob>=3.4 (from versions: none)",
    gives: ["python3dist(frob-knob) >= 3.4"],
    pattern: new RegExp(
      `(?:version that satisfies the requirement |No matching distribution found for |suitable distribution for Requirement\\.parse\\(')${requirement}`,
    ),
    naming: distribution,
    alone: "root",
  },
  {
    sample: "ERROR Missing dependencies: \tfrob>=2 \tknob",
    gives: ["python3dist(frob) >= 2", "python3dist(knob)"],
    pattern: /ERROR (?:Missing|Unmet) dependencies[^:]*:(?<list>.*)/,
    entry: new RegExp(`(?<!\\t)\\t${requirement}`),
    naming: distribution,
  },
  {
    sample: "ERROR: Package 'hello' requires a different Python: 3.9.18 not in '>=3.10'",
    gives: ["python3 >= 3.10"],
    pattern: /requires a different (?<name>Python): (?<found>\S+) not in '(?<wanted>[^']+)'/,
    naming: python,
    alone: "clue",
  },
  {
    sample: "This project needs at least Sphinx v7.2 and therefore cannot be built with this version.",
    gives: ["python3dist(sphinx) >= 7.2"],
    pattern: /needs at least (?<name>Sphinx) v(?<wanted>[\d.]*\d)/,
    naming: distribution,
    alone: "clue",
  },
  {
    sample: "ERROR: Missing required plugins: pytest-frob, pytest-knob>=2",
    gives: ["python3dist(pytest-frob)", "python3dist(pytest-knob) >= 2"],
    pattern: /Missing required plugins: (?<list>.+)/,
    entry: /(?:^| )(?<name>[\w.-]+)(?<wanted>[<>=][^\s,]+)?/,
    naming: distribution,
    alone: "clue",
  },
  {
    sample: "pytest: error: unrecognized arguments: --cov=hello",
    gives: ["python3dist(pytest-cov)"],
    pattern: /: error: unrecognized arguments:.* --(?<name>cov|timeout|benchmark|flake8|mypy|black|asyncio)\b/,
    naming: provided((said) => distributionName(`pytest-${said}`), {
      nextStep: `${addIt}, or remove its options from pytest's configuration.`,
      hasAlternative: true,
    }),
  },
  {
    sample: "async def functions are not natively supported.",
    gives: ["python3dist(pytest-asyncio)"],
    pattern: /async def functions are not natively supported/,
    name: "pytest-asyncio",
    naming: provided(distributionName, {
      nextStep: `${addIt}, or the other plugin for async tests that the project uses.`,
      hasAlternative: true,
    }),
    alone: "root",
  },
  {
    sample: "E       fixture 'mocker' not found",
    gives: ["python3dist(pytest-mock)"],
    pattern:
      /fixture '(?<name>mocker|benchmark|httpbin|httpserver|qtbot|event_loop|freezer|datadir|requests_mock)' not found/,
    naming: provided((said) => distributionName(pluginsByFixture[said] ?? `pytest-${said}`)),
  },
  {
    sample: "ValueError: Namespace Frob not available",
    gives: ["Frob"],
    pattern: /ValueError: Namespace (?<name>\w+) not available/,
    naming: asSaid(
      "Add the package that has the typelib of $<names> to BuildRequires: dnf provides '*/$<name>-*.typelib'",
    ),
    alone: "root",
  },
];
