// Hints about code that recent releases of GCC, binutils and glibc reject.
import { about, type Hint } from "./hint.ts";

const c23 = "GCC 15 and later compile C as C23";
const orGnu17 = "or add -std=gnu17 to CFLAGS.";
const gcc14 = "Since GCC 14 this is an error.";

const gcc = about(
  ["gcc"],
  [
    {
      sample: "hello.c:4:3: error: format not a string literal and no format arguments [-Werror=format-security]",
      pattern: /\[-Werror(?:=|,-W)format-security/,
      about: [],
      advice:
        'Patch $<file|the call> to pass a literal format, as in printf("%s", text). As it stands, it may be a security hole.',
    },
    {
      sample: "hello.h:3:13: error: 'bool' cannot be defined via 'typedef'",
      pattern: /'bool' cannot be defined via|cannot use keyword '(?:true|false)' as enum/,
      advice: `${c23}, where bool, true and false are keywords. Use <stdbool.h> in $<file|the code>, ${orGnu17}`,
    },
    {
      sample: "hello.c:1:5: error: expected identifier or '(' before 'nullptr'",
      pattern:
        /\.[ch]:\d+:\d+: error: expected .* before '(?<word>bool|true|false|nullptr|constexpr|alignof|alignas|static_assert|thread_local)'/,
      since: "15",
      advice: `${c23}, where $<word> is a keyword. Rename it in $<file>, ${orGnu17}`,
    },
    {
      sample: "hello.c:3:10: error: too many arguments to function 'frob'; expected 0, have 1",
      pattern: /\.[ch]:\d+:\d+: error: too many arguments to function .*; expected 0, have/,
      advice: `${c23}, where f() takes no arguments. Declare the parameters, ${orGnu17}`,
    },
    {
      sample:
        "hello.c:2:6: error: conflicting types for 'frob'; have 'void(int)'\nhello.c:1:6: note: previous declaration of 'frob' with type 'void(void)'",
      pattern:
        /\.[ch]:\d+:\d+: error: (?:conflicting types for|number of arguments doesn't match|.*incompatible pointer type)/,
      beside: /(?:error|note): .*\(void\)'/,
      since: "15",
      advice: `${c23}, where f() means f(void). Declare the parameters, ${orGnu17}`,
    },
    {
      sample: "hello.cpp:1:5: error: expected unqualified-id before 'concept'",
      pattern:
        /error: .*(?:before '(?:concept|requires)'|const char8_t\*' to 'const char\*'|std::allocator<.*> ?'.* no member named '(?:construct|destroy)')/,
      advice:
        "The code is not valid C++20, which GCC 16 compiles by default. Patch $<file>, or add -std=gnu++17 to CXXFLAGS.",
    },
    {
      sample: "hello.cpp:1:10: error: ISO C++17 does not allow dynamic exception specifications",
      pattern: /error: ISO C\+\+17 does not allow (?<what>[^[]*[^[ ])/,
      advice: "C++17 has dropped this. Take it out of $<file>, or add -std=gnu++14 to CXXFLAGS.",
    },
    {
      sample:
        "hello.cpp:2:6: error: 'optional' in namespace 'std' does not name a template type\nhello.cpp:2:1: note: 'std::optional' is only available from C++17 onwards",
      pattern: /: error: /,
      beside:
        /(?:note|error): .*(?:only available (?:from C\+\+|with '-std=c\+\+)|(?:less than|requires?(?: at least)?) C\+\+ ?)(?<standard>\d\d)\b/,
      advice: "Compile with -std=c++$<standard> or later; for CMake, -DCMAKE_CXX_STANDARD=$<standard>.",
    },
    {
      sample: "hello.cpp:4:1: error: 'uint32_t' does not name a type",
      pattern:
        /^(?!\/usr\/).*: error: '(?:std::)?u?int(?:\d+|ptr|max)_t' (?:does not name a type|was not declared|has not been declared|in namespace|is not a member)/,
      about: [],
      advice: "Add #include <cstdint> to $<file>.",
    },
    {
      sample: "hello.cpp:3:8: error: 'sort' is not a member of 'std'; did you mean 'qsort'?",
      pattern:
        /error: '(?:(?:stable_)?sort|(?:find|remove|copy|count|replace)(?:_if)?|(?:any|all|none)_of|transform|for_each|clamp|m(?:in|ax)_element|unique|reverse)' is not a member of 'std'/,
      about: [],
      advice: "Add #include <algorithm> to $<file>.",
    },
    {
      sample: "hello.cpp:2:30: error: 'class Box<T>' has no member named 'frob' [-Wtemplate-body]",
      pattern: /\[-Wtemplate-body\]/,
      advice:
        "GCC 15 also checks templates that are never used. Correct or remove that one in $<file>, or add -Wno-template-body to CXXFLAGS.",
    },
    {
      sample: "hello.c:1:18: error: implicit declaration of function 'frob' [-Wimplicit-function-declaration]",
      pattern: /(?:implicit declaration of|call to undeclared) function '(?<name>\w+)'/,
      advice:
        "Nothing declares $<name> in $<file>. Include its header, or define _GNU_SOURCE if glibc hides it. If its library has dropped it, patch the call.",
    },
    {
      sample: "hello.c:1:1: error: return type defaults to 'int' [-Wimplicit-int]",
      pattern: /error: .*\[-W(?:implicit-int|declaration-missing-parameter-type|return-mismatch)\]/,
      advice: `${gcc14} Spell out the types and the return values in $<file>, or add -std=gnu89 to CFLAGS.`,
    },
    {
      sample:
        "hello.c:1:26: error: initialization of 'int *' from incompatible pointer type 'char *' [-Wincompatible-pointer-types]",
      pattern: /error: .*\[-W(?:incompatible-pointer-types|int-conversion)\]/,
      advice: `${gcc14} Correct the type in $<file>, or add a cast where it is safe.`,
    },
    {
      // Distributions make these warnings errors to harden their packages, so no advice turns them off.
      sample: "hello.c:1:17: error: control reaches end of non-void function [-Werror=return-type]",
      pattern:
        /\[-Werror(?:=|,-W)(?<warning>return-type|format|implicit-[\w-]+|int-conversion|incompatible-pointer-types)=?\]/,
      about: [],
      advice: "Patch $<file|the code>: the distribution makes -W$<warning> an error, because it shows real faults.",
    },
  ],
);

const glibc = about(
  ["glibc-devel", "glibc"],
  [
    {
      sample: "hello.c:1:10: fatal error: termio.h: No such file or directory",
      pattern: /fatal error: '?termio\.h/,
      since: "2.42",
      advice: "glibc 2.42 has removed <termio.h>. Use <termios.h> and struct termios in $<file>.",
    },
    {
      sample: "hello.c:1:10: fatal error: sys/sysctl.h: No such file or directory",
      pattern: /fatal error: '?(?<header>sys\/sysctl\.h|xlocale\.h|stropts\.h|sys\/ustat\.h|libio\.h)/,
      advice: "glibc no longer has <$<header>>. Take that #include out of $<file>.",
    },
    {
      sample: "hello.c:2:15: error: static declaration of 'strlcpy' follows non-static declaration",
      pattern:
        /(?:static declaration of|redefinition of|conflicting types for) '(?:struct )?(?<name>strlcpy|strlcat|sched_attr|sched_[gs]etattr|gettid|close_range|once_flag|call_once)'/,
      advice: "glibc now has $<name> itself. Drop or rename the project's own in $<file>.",
    },
  ],
);

const linker: readonly Hint[] = [
  {
    sample: "hello.c:(.text+0x1f): undefined reference to `__atomic_load_16'",
    pattern: /undefined (?:reference to '|symbol: )__atomic_/,
    advice:
      "Link with -latomic, and add BuildRequires: libatomic. $<arch|This architecture> has no instruction for that operation.",
  },
  {
    sample:
      "/usr/bin/ld: main.o: undefined reference to symbol 'frob'\n/usr/bin/ld: ./libfrob.so: error adding symbols: DSO missing from command line",
    pattern: /undefined reference to symbol '(?<symbol>[^'@]+)/,
    beside: /lib(?<library>[\w+.-]+?)\.so[\d.]*: error adding symbols: DSO missing/,
    advice: "Add -l$<library> to the link command: that library has $<symbol>.",
  },
  {
    sample: "hello.c:(.text+0x1f): undefined reference to `sqrt'",
    pattern: /undefined reference to '(?:sqrt|pow|exp|log(?:10|2)?|a?(?:sin|cos|tan)2?|floor|ceil|l?round|fmod)f?'/,
    advice: "Add -lm to the link command, after the objects.",
  },
  {
    sample:
      "/usr/bin/ld: error: frob.o: is triggering the generation of an executable stack because it does not have a .note.GNU-stack section",
    pattern: /error: .* an executable stack/,
    advice:
      "Fedora refuses executable stacks. Assemble with -Wa,--noexecstack, or rewrite the nested function that needs one.",
  },
];

export const compilerHints: readonly Hint[] = [...glibc, ...gcc, ...linker];
