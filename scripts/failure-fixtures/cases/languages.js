export const crate = (rest = "") => `[package]\nname = "hello"\nversion = "1.0.0"\nedition = "2021"\n${rest}`;
export const goModule = "module example.org/hello\n\ngo 1.18\n";

const pipWheel = "%build\npython3 -m pip wheel --no-deps --no-index --use-pep517 --no-build-isolation --verbose .";
const cargoBuild = "%build\ncargo build --offline";

export const languages = [
  {
    name: "cargo-compile",
    files: { "Cargo.toml": crate(), "src/main.rs": "fn main() {\n    let unused = 1;\n    frob();\n}\n" },
    sections: cargoBuild,
    expected: ["%build", "compile", "error[E0425]"],
  },
  {
    name: "cargo-syntax",
    files: { "Cargo.toml": crate(), "src/main.rs": "fn main() {\n    let = 1;\n}\n" },
    sections: cargoBuild,
    expected: ["%build", "compile", "error: expected pattern"],
  },
  {
    name: "cargo-crate",
    files: { "Cargo.toml": crate('[dependencies]\nfrob = "1"\n'), "src/main.rs": "fn main() {}\n" },
    sections: cargoBuild,
    expected: ["%build", "dependency", "no matching package"],
    missing: ["crate(frob)"],
  },
  {
    name: "cargo-build-script",
    files: { "Cargo.toml": crate(), "src/main.rs": "fn main() {}\n", "build.rs": 'fn main() { panic!("no frob"); }\n' },
    sections: cargoBuild,
    expected: ["%build", "configure", "panicked at"],
  },
  {
    name: "go-compile",
    files: { "go.mod": goModule, "main.go": "package main\n\nfunc main() {\n\tfrob()\n}\n" },
    sections: "%build\ngo build",
    expected: ["%build", "compile", "undefined: frob"],
  },
  {
    name: "go-module",
    files: { "go.mod": goModule, "main.go": 'package main\n\nimport _ "example.org/frob"\n\nfunc main() {}\n' },
    sections: "%build\ngo build",
    expected: ["%build", "dependency", "no required module provides"],
    missing: ["golang(example.org/frob)"],
  },
  {
    name: "python-module",
    files: { "setup.py": "import frob\n" },
    sections: "%generate_buildrequires\npython3 setup.py egg_info",
    command: "rpmbuild -br hello.spec",
    expected: ["%generate_buildrequires", "dependency", "No module named 'frob'"],
    missing: ["python3dist(frob)"],
  },
  {
    name: "python-chained-traceback",
    files: { "setup.py": "try:\n    {}['version']\nexcept KeyError:\n    raise RuntimeError('no version')\n" },
    sections: "%build\npython3 setup.py build",
    expected: ["%build", "compile", "RuntimeError: no version"],
  },
  {
    name: "python-child-process",
    files: { "setup.py": "import subprocess\nsubprocess.check_call(['cp', 'absent.h', 'build'])\n" },
    sections: "%build\npython3 setup.py build",
    expected: ["%build", "packaging", "cannot stat 'absent.h'"],
  },
  {
    name: "pip-extension",
    files: {
      "setup.py":
        "from setuptools import Extension, setup\nsetup(name='hello', ext_modules=[Extension('hello', ['hello.c'])])\n",
      "hello.c": "int *count = undeclared;\n",
    },
    sections: pipWheel,
    expected: ["%build", "compile", "hello.c:1:14: error:"],
  },
  {
    name: "pip-metadata",
    files: { "setup.py": "open('README.rst')\n" },
    sections: pipWheel,
    expected: ["%build", "compile", "FileNotFoundError"],
  },
  {
    name: "pip-backend",
    files: { "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "frob.build"\n' },
    sections: pipWheel,
    expected: ["%build", "dependency", "No module named 'frob'"],
    missing: ["python3dist(frob)"],
  },
  {
    name: "perl-module",
    files: { "Makefile.PL": "use Frob::Install;\n" },
    sections: "%build\nperl Makefile.PL",
    expected: ["%build", "dependency", "Can't locate Frob/Install.pm"],
    missing: ["perl(Frob::Install)"],
  },
  {
    name: "ruby-gem",
    files: { "build.rb": "require 'frob'\n" },
    sections: "%build\nruby build.rb",
    expected: ["%build", "dependency", "cannot load such file -- frob"],
    missing: ["rubygem(frob)"],
  },
  {
    name: "javac-symbol",
    files: { "Hello.java": "class Hello {\n  Frob frob;\n}\n" },
    sections: "%build\njavac Hello.java",
    expected: ["%build", "compile", "cannot find symbol"],
  },
  {
    name: "maven-plugin",
    files: {
      "pom.xml": `<project><modelVersion>4.0.0</modelVersion>
<groupId>org.example</groupId><artifactId>hello</artifactId><version>1</version>
<pluginRepositories><pluginRepository><id>central</id><url>https://repo.example.org/</url></pluginRepository></pluginRepositories>
</project>\n`,
    },
    sections: "%build\nmvn --offline --batch-mode -Dmaven.repo.local=repository package",
    expected: ["%build", "dependency", "could not be resolved"],
    missing: ["mvn(org.apache.maven.plugins:maven-resources-plugin)"],
  },
  {
    name: "node-module",
    files: { "build.js": "require('frob');\n" },
    sections: "%build\nnode build.js",
    expected: ["%build", "dependency", "Cannot find module 'frob'"],
    missing: ["npm(frob)"],
  },
];
