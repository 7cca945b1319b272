import { addIt, asSaid, isNamedAfter, type Naming, provided, type Wording } from "./need.ts";

/** In the form of PEP 503, as rpm's generator writes it. */
const distributionName = (said: string): string => `python3dist(${said.toLowerCase().replace(/[-_.]+/g, "-")})`;
const distribution = provided(distributionName);
const python = provided(() => "python3");

/** Well-known modules whose distribution has another name. */
const distributions = new Map(
  Object.entries({
    attr: "attrs",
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

/** Left the standard library in Python 3.12 or 3.13. */
const removedModule =
  /^(?:aifc|asynchat|asyncore|audioop|cgi|cgitb|chunk|crypt|imghdr|imp|lib2to3|mailcap|nis|nntplib|pipes|smtpd|sndhdr|spwd|sunau|telnetlib|uu|xdrlib)$/;
/** Each module in these is a distribution of its own. */
const inNamespace = /^(?:backports|jaraco|repoze|ruamel|sphinxcontrib|zope)\.\w+$/;

/** The frame that imports it. */
const installedScript = /File "\/usr\/(?:share|s?bin|libexec|lib\/rpm)\//;

const pythonModule: Naming = (said, context) => {
  const [top = "", ...rest] = said.split(".");
  if (isNamedAfter(top, context) || /^(?:tests?|testing|conftest|src)$/.test(top)) {
    const nextStep = "$<said> is the package's own module. Check that it is built and installed, and on PYTHONPATH.";
    return { name: said, isOwn: true, nextStep };
  }
  if (removedModule.test(top)) {
    const nextStep =
      "$<said> is no longer in Python's standard library. Patch the code, or update to a release without it.";
    return { name: said, nextStep };
  }
  const known = rest.length === 0 ? distributions.get(top) : undefined;
  if (rest.length === 0 && installedScript.test(context.message)) {
    const nextStep =
      "An installed tool imports $<said>, and Python does not find it. Add BuildRequires: $<names>, or the distribution that ships it. If that is installed, it was built for another Python.";
    return { name: distributionName(known ?? said), nextStep };
  }
  if (known !== undefined) return { name: distributionName(known), nextStep: addIt };
  if (inNamespace.test(said) || /^[^_][^.]*$/.test(said)) {
    return {
      name: distributionName(said),
      nextStep: `${addIt}, or the distribution that ships $<said> by another name.`,
    };
  }
  // Python names the first part of an import that it cannot find, so the parts before it are there.
  const nextStep =
    "Python finds no module $<said>. Add the package that has it to BuildRequires. If that is installed, it is of another version, or was built for another Python.";
  return { name: said, nextStep };
};

const requirement = /(?<name>[A-Za-z][\w.-]*(?:\[[\w,-]+\])?) ?(?<wanted>[<>=!~][<>=!~\w.,* ]*[\w*])?/.source;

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
    pattern: /(?:BackendUnavailable: Cannot import '|no theme named '|cannot import Python3? module )(?<name>\w+)/,
    naming: pythonModule,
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
    pattern: /ERROR Missing dependencies:(?<list>.*)/,
    entry: new RegExp(`\\t${requirement}`),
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
    naming: provided(
      (said) => distributionName(`pytest-${said}`),
      `${addIt}, or remove its options from pytest's configuration.`,
    ),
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
