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

/** Works out the result once for each object, and keeps it no longer than the object lives. */
export function rememberEach<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

/** Keeps the last result while the arguments stay the same. A new array of the same objects counts as the same. */
export function rememberLast<Inputs extends readonly unknown[], Value>(
  compute: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  let last: { inputs: Inputs; value: Value } | undefined;
  return (...inputs) => {
    last = { inputs, value: last && isSame(last.inputs, inputs) ? last.value : compute(...inputs) };
    return last.value;
  };
}

function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (!Array.isArray(one) || !Array.isArray(other)) return false;
  return one.length === other.length && one.every((item, index) => isSame(item, other[index]));
}
