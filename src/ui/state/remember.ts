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
