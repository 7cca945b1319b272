// Hints about Java, Go, Rust, Ruby, Erlang and Node.
import type { Hint } from "./hint.ts";

const jdk = ["25", "21", "17", "11", "1.8.0"].map((version) => `java-${version}-openjdk-devel`);

export const languageHints: readonly Hint[] = [
  {
    sample: "error: release version 21 not supported",
    pattern: /release version (?=\d\d not supported)(?<release>\d+)|invalid (?:target|source) release: (?<target>\d\d)/,
    advice:
      "The JDK that ran is too old for Java $<release|>$<target|>. Add BuildRequires: java-$<release|>$<target|>-openjdk-devel, and point JAVA_HOME at it, or lower the release that the build asks for.",
  },
  {
    sample: "error: Source option 6 is no longer supported. Use 8 or later.",
    pattern: /option (?<old>\S+) is no longer supported\. Use (?<least>\S+) or later/,
    about: jdk,
    advice:
      "This JDK no longer compiles for Java $<old>. Set the source and target level to $<least>; for Maven, -Dmaven.compiler.release=$<least>.",
  },
  {
    sample: "Hello.java:1: error: package javax.xml.bind does not exist",
    pattern: /package (?<name>javax\.(?:xml\.(?:bind|ws|soap)|activation|annotation))[\w.]* does not exist/,
    about: jdk,
    advice:
      "Java 11 has removed $<name> from the JDK. Add the library that has it to BuildRequires, and to the dependencies with %pom_add_dep.",
  },
  {
    sample: "./hello.go:6:13: non-constant format string in call to fmt.Printf",
    pattern: /non-constant format string in call to (?<call>\S+)/,
    about: ["golang"],
    advice:
      'Since Go 1.24, go test vets for this. Give $<call> a constant format, such as "%s", in $<file>, or run go test with -vet=off.',
  },
  {
    sample:
      "error[E0282]: type annotations needed for `Box<_>`\n  --> vendor/time/src/format_description/parse/mod.rs:83:9",
    pattern: /E0282.*\/time[\d.-]*\/src\/format_description/,
    about: ["rust"],
    advice:
      "Rust 1.80 and later need version 0.3.35 or later of the crate time. Run cargo update -p time, and vendor anew.",
  },
  {
    sample: "hello.rb:1:in '<main>': undefined method 'exists?' for class File (NoMethodError)",
    pattern: /undefined method '(?:exists\?' for (?:class )?(?:File|Dir))/,
    about: ["ruby"],
    advice: "Ruby 3.2 has removed File.exists? and Dir.exists?. Call exist? instead.",
  },
  {
    sample: "hello.rb:1:in '<main>': uninitialized constant Fixnum (NameError)",
    pattern: /uninitialized constant (?:\S+::)?(?<name>Fixnum|Bignum)\b/,
    about: ["ruby"],
    advice: "Ruby 3.2 has removed $<name>. Use Integer.",
  },
  {
    sample: "hello.rb:2:in '<main>': uninitialized constant MiniTest (NameError)",
    pattern: /uninitialized constant (?:\S+::)?MiniTest\b/,
    about: ["rubygem-minitest"],
    advice: "minitest 5.19 has dropped the spelling MiniTest. Write Minitest.",
  },
  {
    sample:
      "This BEAM file was compiled for a later version of the run-time system than 21.\nbeam/beam_load.c(1863): Error loading module frob:",
    pattern: /BEAM file was compiled for a later version/,
    beside: /(?:loading module|Loading of \S*?) ?(?<module>\w+)(?::|\.beam)/,
    about: ["erlang-erts"],
    advice:
      "The module $<module> was built with a newer Erlang than $<installed|this chroot's>. Rebuild its package here first, or update Erlang.",
  },
  {
    sample: "Error: error:0308010C:digital envelope routines::unsupported",
    pattern: /0308010C:digital envelope routines::unsupported|ERR_OSSL_EVP_UNSUPPORTED/,
    about: ["nodejs"],
    advice:
      "An old webpack hashes with MD4, which OpenSSL 3 leaves out. Update it, or set its output.hashFunction to sha256.",
  },
];
