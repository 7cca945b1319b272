/** Makes a value once for each subject, and again only when one of its inputs is another. */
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
