/** Makes a value once for each subject, and again only when one of its inputs has changed, as `===` sees it. */
export function remember<Subject extends object, Context, Value>(
  inputsOf: (subject: NoInfer<Subject>, context: Context) => readonly unknown[],
  make: (subject: Subject, context: Context) => Value,
): (subject: Subject, context: Context) => Value {
  const made = new WeakMap<Subject, { readonly inputs: readonly unknown[]; readonly value: Value }>();
  return (subject, context) => {
    const [inputs, known] = [inputsOf(subject, context), made.get(subject)];
    if (known?.inputs.every((input, index) => input === inputs[index])) return known.value;
    const value = make(subject, context);
    made.set(subject, { inputs, value });
    return value;
  };
}

/** Makes a value once for each subject. */
export function rememberEach<Subject extends object, Value>(
  make: (subject: Subject) => Value,
): (subject: Subject) => Value {
  const made = new WeakMap<Subject, Value>();
  return (subject) => {
    if (!made.has(subject)) made.set(subject, make(subject));
    return made.get(subject) as Value;
  };
}
