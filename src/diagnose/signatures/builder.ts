// Signatures for faults of the machine, of mock and of Copr's driver.
import { exception } from "./interpreters.ts";
import { nearby, type Signature } from "./signature.ts";

const builderAtFault = {
  rank: "clue",
  kind: "infrastructure",
  blame: "copr",
  stages: ["buildroot", "builddep", "srpm", "source"],
  nextStep: "The builder is at fault, not the package. Submit the build again, and tell Copr's team if it recurs.",
} as const;

export const builder: readonly Signature[] = nearby(builderAtFault, [
  {
    sample: "Failed to register machine: Connection timed out",
    pattern:
      /^Failed to (?:register machine|allocate scope|mount|create \/\S+ mount point|create directory \S+ mount|pin client)\b|^Failed to resolve user mockbuild|^u?mount: \/\S+: /,
  },
  {
    sample: "Error: initializing source docker://registry.example/fedora:43: pinging container registry: 503",
    pattern:
      /^Error: (?:initializing source|copying system image|writing blob|parsing image configuration|.*: image not known)|^ERROR: .*\b(?:[Pp]odman|bootstrap image)\b/,
  },
  {
    sample: "ERROR: Cannot find/open srpm: hello.src.rpm. Error: [Errno 2] No such file or directory",
    pattern: /^ERROR: (?:Cannot find\/open srpm|Input (?:specfile|sources .*) does not exist|No package specified)/,
    stages: [null, "buildroot"],
    kind: "source",
    blame: "unknown",
    nextStep: "Give mock the path of a source package, or --spec and --sources.",
  },
  {
    sample: "ERROR: Could not find required config file: /etc/mock/fedora-99-x86_64.cfg",
    pattern: /^ERROR: Could not find (?:required|included) config file/,
    stages: [null, "buildroot", "srpm"],
    blame: "unknown",
    nextStep: "Mock has no configuration for that chroot. Check its name, or update mock-core-configs.",
  },
  {
    sample: "ERROR: Build root is locked by another process.",
    pattern: /^ERROR: Build root is locked/,
    stages: [null, "buildroot"],
    blame: "unknown",
    nextStep: "Another mock is using this chroot. Wait for it, or give this one a chroot of its own with --uniqueext.",
  },
  {
    sample: "ERROR: Error in configuration",
    pattern:
      /^ERROR: (?:Cannot build target|Error in configuration|Namespace unshare failed|Command \S+ is not available|Unable to (?:find|create|use) )/,
  },
  {
    sample: "ERROR: No key found in /etc/pki/entitlement directory.  It means this machine is not subscribed.",
    pattern: /^ERROR: No key found in \/etc\/pki\/entitlement|^ERROR: .*subscription-manager/,
  },
  {
    sample: "rpmbuild: error while loading shared libraries: libfrob.so.1: cannot open shared object file",
    pattern: /^(?:\S*\/)?(?<tool>rpm|rpmbuild|dnf5?): (?:error while loading shared libraries|symbol lookup error)/,
    stages: undefined,
    kind: "dependency",
    blame: "unknown",
    nextStep: "$<tool> itself cannot start, so the buildroot is broken. Check the chroot's packages and repositories.",
  },
  {
    sample: "Segmentation fault (core dumped)",
    pattern: /^(?:Segmentation fault|Illegal instruction|Bus error|Aborted)(?: +\(core dumped\))?$/,
    stages: ["files"],
    blame: "unknown",
    nextStep: "rpmbuild or one of its helpers crashed while it packed the files. Submit the build again.",
  },
  { sample: "qemu: uncaught target signal 11 (Segmentation fault)", pattern: /^qemu: uncaught target signal/ },
  {
    sample: "execv(/usr/bin/dnf5) failed: Exec format error",
    pattern:
      /^execv\(\S+\) failed: |^Fatal glibc error: CPU does not support|^error: (?:rpmdb|db\d|cannot open Packages|sqlite failure)/,
  },
  {
    sample:
      "KeyError: 'chroot'\n  File \"/usr/lib/python3.13/site-packages/copr_rpmbuild/helpers.py\", line 69, in run_cmd",
    pattern: exception,
    // The driver raises these exceptions on purpose, to say what is wrong with the package.
    unless: /^RuntimeError|mockbuild\.exception\.(?:PkgError|BuildError)|CalledProcessError/,
    beside: /^ +File "\/usr\/(?:bin\/copr-|libexec\/mock\/|lib\S+\/site-packages\/(?:copr_rpmbuild|mockbuild|dnf)\/)/,
    nextStep: "Mock or copr-rpmbuild has crashed. Submit the build again, and tell Copr's team if it recurs.",
  },
]);

/** Signatures for a command that mock quotes as failed, and that has printed nothing. */
export const commandsOfMock: readonly Signature[] = nearby(builderAtFault, [
  {
    sample: " # /usr/bin/dnf5 --installroot /var/lib/mock/fedora-43-x86_64/root/ install @buildsys-build",
    pattern: /--installroot/,
    blame: "unknown",
    nextStep: "dnf failed without a word, as it does when it is killed. Submit the build again.",
  },
  { sample: " # mount -n -t tmpfs mock_chroot_tmpfs /var/lib/mock/root", pattern: /^(?!.*(?:rpmbuild -b|--chroot))/ },
]);
