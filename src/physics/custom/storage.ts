/** A longer array that starts with the same numbers. */
export function enlarged(data: Float64Array, length: number): Float64Array<ArrayBuffer> {
  const larger = new Float64Array(Math.ceil(length));
  larger.set(data);
  return larger;
}
