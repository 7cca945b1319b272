// Advises on something that a build lacks, taking into account what its buildroot has.
import { nameOfPackage } from "../../model/providers.ts";
import type { InstalledPackage, Remedy } from "../../model/remedy.ts";
import { isOlder } from "../../model/versions.ts";
import { listSome } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { tidy } from "../explain/summary.ts";
import { addIt, type Need } from "../needs/need.ts";
import { requirementOf } from "../needs/read.ts";
import { type Advice, byHand, fill } from "./advice.ts";
import { describePackage, findInstalled, providerOf } from "./installed.ts";

const maxListedNames = 8;

/**
 * Whether what a build needs is absent from the buildroot, there in an unfit version, or there but unseen by the build.
 */
type Supply =
  | { readonly kind: "absent"; readonly need: Need; readonly provider?: undefined }
  | { readonly kind: "unfit"; readonly need: Need; readonly version: string; readonly provider?: InstalledPackage }
  | { readonly kind: "unseen"; readonly need: Need; readonly provider: InstalledPackage };

export function adviseOnNeeds(first: Need, needs: readonly Need[], context: Context): Omit<Advice, "kind"> {
  const supply = supplyOf(first, context);
  const supplies = needs.map((need) => supplyOf(need, context));
  const providers = new Set(supplies.flatMap(({ provider }) => provider ?? []));
  const lacking = supplies.filter(({ kind, need }) => kind !== "unseen" && !need.isOwn && !need.isUnsure);
  const facts = { missing: lacking.map(({ need }) => requirementOf(need)), installed: [...providers] };
  if (supply.kind === "unseen") return { ...facts, ...adviseOnUnseen(first, supply.provider, context) };
  if (supply.kind === "unfit") return { ...facts, blame: "package", remedy: changeOfVersion(supply) };
  const alike = supplies
    .filter(({ kind, need }) => kind === "absent" && need.nextStep === first.nextStep && need.by === first.by)
    .map(({ need }) => need.packageName ?? requirementOf(need));
  const culprit = first.by && nameOfPackage(first.by);
  return {
    ...facts,
    blame: "package",
    remedy: remedyForAbsent(first, [...new Set(alike)], context),
    ...(culprit ? { culprit } : {}),
  };
}

function supplyOf(need: Need, { buildroot, stage }: Context): Supply {
  // When dnf fails, it has searched the repositories, so a package of a similar name in the buildroot is irrelevant.
  const provider =
    need.isOwn || stage === "builddep" || stage === "buildroot" ? undefined : providerOf(need, buildroot);
  if (need.found !== undefined && need.wanted !== undefined)
    return { kind: "unfit", need, version: need.found, provider };
  const least = leastOf(need);
  // A tool has no -devel package, so its own name is looked up too. That can only show that it is too old: a package of
  // that name which is new enough may be a library without headers.
  const namesake = provider ?? (need.isOwn || stage === "builddep" ? undefined : findInstalled([need.name], buildroot));
  if (namesake && least !== undefined && isOlder(namesake.version, least))
    return { kind: "unfit", need, version: namesake.version, provider: namesake };
  if (provider === undefined) return { kind: "absent", need };
  // An extra, as in `python3dist(frob[toml])`, is a package of its own.
  if (need.name.includes("[")) return { kind: "absent", need };
  const hasUpperBound = /<|^[=~^]/.test(need.wanted ?? "");
  return hasUpperBound
    ? { kind: "unfit", need, version: provider.version, provider }
    : { kind: "unseen", need, provider };
}

function leastOf({ wanted = "" }: Need): string | undefined {
  return /(?:^|[>=~^] ?)v?(\d[\w.]*)/.exec(wanted.replace(/[<!]=? ?[\w.*]+/g, ""))?.[1];
}

function changeOfVersion({ need, version, provider }: Extract<Supply, { kind: "unfit" }>): Remedy {
  const least = leastOf(need);
  const stated = requirementOf(need);
  return {
    kind: "change-version",
    requirement: tidy(stated === need.name ? `${need.name} ${need.wanted}` : stated),
    installed: tidy(provider ? `${provider.name} ${version}` : version),
    // Perl's versions are decimal fractions (1.9 comes after 1.10), so `isOlder` does not apply. Perl asks only for a
    // minimum, so a version that does not fit is too old.
    isTooOld: need.name.startsWith("perl(") || (least !== undefined && isOlder(version, least)),
  };
}

function adviseOnUnseen(
  need: Need,
  provider: InstalledPackage,
  context: Context,
): Pick<Advice, "blame" | "remedy" | "culprit"> {
  const has = describePackage(provider);
  const said = tidy(need.said);
  const unseen = (advice: string): Remedy => ({ kind: "installed-not-found", advice });
  const broken = (advice: string): ReturnType<typeof adviseOnUnseen> => ({
    blame: "unknown",
    culprit: provider.name,
    remedy: unseen(advice),
  });
  if (need.language === "Python") {
    const python = findInstalled(["python3", "python3-base"], context.buildroot);
    const here = python ? `Python ${python.version.replace(/^(\d+\.\d+).*/, "$1")}` : "this Python";
    if (/\.[a-z]/i.test(said)) {
      return {
        blame: "unknown",
        remedy: unseen(
          `${has} is installed, but has no module ${said}. That version may have dropped it, or keep it in a subpackage.`,
        ),
      };
    }
    return broken(
      `${has} is installed, but ${here} does not find ${said}. It was probably built for another Python: rebuild ${provider.name} first.`,
    );
  }
  if (need.language !== undefined) {
    return broken(
      `${has} is installed, but ${need.language} does not find ${said}. It may be too old or built for another ${need.language}: rebuild or update ${provider.name} first.`,
    );
  }
  const reasons: readonly (readonly [RegExp, string])[] = [
    [/\.so\b/, "That version has another soname: rebuild the program that needs the old one."],
    [/\.h\w*$/, "Check the include path, and whether that version has moved or dropped the header."],
    [
      /^mvn\(/,
      "Build with %mvn_build, which resolves artifacts from the system, and check the artifact's version and type.",
    ],
    [/^lib[\w+-]+$/, "Check its version, and the library path. A static link needs its -static package too."],
    [/^\/usr\//, "That version may lack the command, or have it under another name: dnf provides tells."],
  ];
  const reason =
    reasons.find(([form]) => form.test(need.name))?.[1] ??
    "Check its version, and the build's own log of that check, such as config.log.";
  return { blame: "unknown", remedy: unseen(`${has} is installed, but the build does not find ${said}. ${reason}`) };
}

function remedyForAbsent(first: Need, names: readonly string[], context: Context): Remedy {
  const { name, said, by, wanted } = first;
  const listed = listSome(names, maxListedNames);
  const nextStep = (context.notes.isVendored && first.whenVendored) || first.nextStep;
  if (context.isSourceTask && /to BuildRequires|BuildRequires: /.test(nextStep))
    return sourceTaskRemedy(listed, context);
  const wording = fill(nextStep.replace("$<names>", "\0"), { name, said, by, wanted }).replace("\0", () => "$<names>");
  if (nextStep.includes(addIt) && !first.hasAlternative && !first.isUnsure) {
    return { kind: "add-build-requires", names: names.map(tidy), wording };
  }
  const isGenerated = context.generatesRequires && context.stage !== "buildroot" && by === undefined;
  const generated =
    "%generate_buildrequires asks for $<names>, which no repository of this chroot has. Build that in this project first, or relax the requirement in the project's own metadata, in %prep.";
  const unsettled =
    "%generate_buildrequires still asks for $<names> after mock's last round. Put that into BuildRequires itself.";
  const ofGenerator = nextStep.startsWith("No repository")
    ? generated
    : nextStep.startsWith("Install ") && context.isInMock
      ? unsettled
      : null;
  return byHand(fill((isGenerated && ofGenerator) || wording, { names: listed }));
}

/** Advises on a lack in a source build, where the spec's BuildRequires are not installed. */
function sourceTaskRemedy(names: string, { isPackit }: Context): Remedy {
  const where = isPackit
    ? "srpm_build_deps in the Packit configuration"
    : "its own dependencies: Packit's srpm_build_deps, the custom method's, or a dnf install in .copr/Makefile";
  return byHand(`The source build lacks ${tidy(names)}. Add that to ${where}.`);
}

/** Advises on a failure of dnf that the spec's BuildRequires did not cause. Returns `null` for any other failure. */
export function adviseOutsideSpec(advice: Advice, [need, ...others]: readonly Need[], context: Context): Advice | null {
  if (advice.kind !== "dependency") return null;
  if (context.isInstallingResults) {
    const names = need && tidy(listSome([need, ...others].map(requirementOf), maxListedNames));
    const lack = names ? `it requires ${names}, which no repository has` : "it does not fit the repositories' packages";
    const remedy = byHand(
      `The package was built, but cannot be installed: ${lack}. Correct its Requires, or build that first.`,
    );
    return { ...advice, blame: "package", culprit: undefined, remedy };
  }
  if (context.stage !== "buildroot" || advice.blame !== "package") return null;
  const lack = need && `The buildroot lacks ${requirementOf(need)}${need.by ? `, which ${tidy(need.by)} needs` : ""}.`;
  const settings = "The spec is not involved: check the chroot's packages and repositories in the project's settings.";
  const own = advice.remedy.kind === "by-hand" ? advice.remedy.advice : "";
  return { ...advice, blame: "unknown", remedy: byHand(`${lack ?? own} ${settings}`.trim()) };
}
