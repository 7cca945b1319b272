// Hints about code that was written for another version of a library than the buildroot has.
import type { Hint } from "./hint.ts";

/** How compilers and linkers say that a name is not there, or is not what the code takes it for. */
const mismatchWords =
  "(?:is not a member of|has no member|no member named|was not declared|has not been declared|undeclared|does not name a|unknown type name|no matching function|implicit declaration|too (?:few|many) arguments|incomplete type|storage size of|incompatible pointer|cannot convert|could not convert|invalid (?:conversion|initialization)|marked 'override'|static assertion failed|undefined reference)";

/** Makes the hint for one library. `namePattern` is the source of a pattern that matches the library's identifiers. */
function library(name: string, packages: readonly string[], namePattern: string, sample: string): Hint {
  return {
    sample,
    pattern: new RegExp(`^(?=.*${mismatchWords})\\S+ .*(?:${namePattern})`),
    kinds: ["compile", "link"],
    about: packages,
    advice: `The code was written for another version of ${name} than $<installed|this chroot's>. Patch it for that one, or build against a newer or older ${name}.`,
  };
}

export const libraryHints: readonly Hint[] = [
  {
    sample: "hello.c:1:10: fatal error: openssl/engine.h: No such file or directory",
    pattern:
      /fatal error: '?openssl\/engine\.h|(?:implicit declaration of function|undefined reference to) 'ENGINE_|'ENGINE_\w+' was not declared/,
    about: ["openssl-devel"],
    since: "3.2",
    advice:
      "OpenSSL's engines are deprecated. Build without them (-DOPENSSL_NO_ENGINE), or on Fedora 41 and later add BuildRequires: openssl-devel-engine",
  },
  {
    sample: "hello.cpp:2:14: error: 'io_service' in namespace 'boost::asio' does not name a type",
    pattern:
      /error: .*(?:asio\/io_service\.hpp|'io_service'|asio::io_service|'(?:query|iterator)' .*asio::ip::.*resolver)/,
    about: ["boost-devel"],
    since: "1.87",
    advice:
      "Boost 1.87 has removed Asio's old interface. Port $<file> to io_context and to the resolver's results_type.",
  },
  {
    sample: 'Could not find a package configuration file provided by "boost_system" (requested version 1.89.0)',
    pattern: /provided by "boost_system"|cannot find -lboost_system/,
    about: ["boost-devel"],
    since: "1.89",
    advice:
      "Since Boost 1.89, Boost.System is headers alone. Take system out of the components and the libraries to link.",
  },
  {
    sample: "hello.cpp:3:8: error: 'join' is not a member of 'fmt'",
    pattern: /error: 'join' is not a member of 'fmt'/,
    about: ["fmt-devel"],
    advice: "Since fmt 11, fmt::join is in <fmt/ranges.h>. Include that in $<file>.",
  },
  {
    sample:
      "hello.c:9:3: error: implicit declaration of function 'del_timer'\nmake[3]: *** [/usr/src/kernels/6.15.0/scripts/Makefile.build:203: hello.o] Error 1",
    pattern: new RegExp(mismatchWords),
    beside: /\/usr\/src\/(?:kernels\/|linux-)|scripts\/Makefile\.build|include\/linux\/\w+\.h/,
    kinds: ["compile"],
    about: ["kernel-devel", "kernel-default-devel"],
    advice:
      "The module was written for another kernel than $<installed|this chroot's>. Patch it for that kernel, or update to a release that supports it.",
  },
  library(
    "Qt",
    ["qt6-qtbase-devel", "qt5-qtbase-devel", "libqt5-qtbase-common-devel"],
    "'Qt'|\\bQt::|(?:of|class) 'Q[A-Z][a-z]\\w+'|'class Q[A-Z]\\w+' has no",
    "hello.cpp:4:7: error: 'SkipEmptyParts' is not a member of 'Qt'",
  ),
  library(
    "Boost",
    ["boost-devel"],
    "\\bboost::",
    "hello.cpp:2:20: error: 'extension' is not a member of 'boost::filesystem'",
  ),
  library(
    "fmt",
    ["fmt-devel"],
    "\\bfmt::|'fmt'",
    "hello.cpp:2:20: error: 'is_compile_string' is not a member of 'fmt::v11::detail'",
  ),
  library(
    "protobuf",
    ["protobuf-devel"],
    "google::protobuf",
    "hello.cpp:2:20: error: 'SetLogHandler' is not a member of 'google::protobuf'",
  ),
  library(
    "LLVM",
    ["llvm-devel"],
    "\\b(?:llvm|clang)::",
    "hello.cpp:2:20: error: 'class llvm::StringRef' has no member named 'startswith'",
  ),
  library(
    "FFmpeg",
    ["ffmpeg-free-devel", "libavcodec-free-devel", "ffmpeg-devel"],
    "'(?:av(?:codec|format|filter)?_\\w+|AV(?:Codec|Frame|Stream|Format)\\w*|FF_PROFILE_\\w+)'",
    "hello.c:2:20: error: 'AVCodecContext' has no member named 'channels'",
  ),
  library(
    "Lua",
    ["lua-devel"],
    "'lua[L_]\\w+'",
    "hello.c:2:20: error: implicit declaration of function 'luaL_register'",
  ),
  library(
    "PHP",
    ["php-devel"],
    "'_?(?:zend|php)_\\w+'",
    "hello.c:2:20: error: too many arguments to function 'zend_call_method'",
  ),
  library(
    "OpenSSL",
    ["openssl-devel", "libopenssl-3-devel"],
    "\\b(?:EVP|RSA|DSA|DH|EC|SSL|X509|BN|BIO|HMAC|ASN1|PKCS7|OPENSSL)_\\w+|\\b(?:[rd]sa|dh|ec_key|evp_\\w+|ssl\\w*)_st\\b",
    "hello.c:3:31: error: invalid use of incomplete typedef 'RSA' {aka 'struct rsa_st'}",
  ),
  library(
    "libxml2",
    ["libxml2-devel"],
    "'(?:const )?(?:struct _)?xml[A-Z]\\w+",
    "hello.c:2:20: error: implicit declaration of function 'xmlNanoFTPInit'",
  ),
];

/** Fallback hints for an identifier that belongs to none of the libraries above. */
export const nameHints: readonly Hint[] = [
  {
    sample: "hello.cpp:1:38: error: invalid conversion from 'const char*' to 'char*' [-fpermissive]",
    pattern: /error: invalid conversion from 'const .*\[-fpermissive\]/,
    advice: "The value is const, as newer versions of libraries often make it. Make the variable in $<file> const too.",
  },
  {
    sample: "Hello.java:2: error: cannot find symbol\n  symbol:   class Frob",
    pattern: /cannot find symbol .*symbol: +(?<symbol>\w+ \w+)/,
    advice:
      "Nothing on the class path has the $<symbol>. The library that should is missing, or of another version than the code expects: update one of the two, or patch the code.",
  },
  {
    sample: "vendor/golang.org/x/sys/unix/affinity_linux.go:13:20: undefined: _CPU_SETSIZE",
    pattern: /vendor\/(?<module>golang\.org\/x\/(?:sys|net))\/\S+ undefined: /,
    advice:
      "The vendored $<module> is older than $<arch|this architecture>. Update that module and vendor anew, or rule the architecture out with ExcludeArch.",
  },
  {
    sample: "hello.cpp:4:7: error: invalid use of incomplete type 'class QDebug'",
    pattern: /error: .*incomplete type '(?:const )?(?:class )?(?<name>Q[A-Z]\w+)'/,
    advice: "Add #include <$<name>> to $<file>.",
  },
  {
    sample: "hello.c:3:24: error: 'struct frob' has no member named 'knob'",
    pattern: /error: (?:.*(?:has )?no member named '(?<name>\w+)'|'(?<other>\w+)' is not a member of '(?!std'))/,
    advice:
      "$<file> uses $<name|>$<other|>, which the headers here do not have. If they are a library's, it is of another version than the code expects: patch the code, or update one of the two.",
  },
  {
    sample: "hello.c:4:10: error: 'count' undeclared (first use in this function)",
    pattern:
      /error: (?:unknown type name |use of undeclared identifier |(?='\w+' (?:undeclared|was not declared|has not been declared|does not name a type)))'(?<name>\w+)'/,
    advice:
      "Nothing declares $<name> in $<file>. Patch in the missing #include, unless it is only in another version of a library, or on another architecture.",
  },
];
