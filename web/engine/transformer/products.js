// Matrix products for the transformer, by numpy-ts, which has the SIMD that Pyodide's NumPy lacks.
// Every sum is exact, so the results are NumPy's own, bit for bit.
import { configureWasm, empty, inner } from "numpy-ts/core";

/** @typedef {import("pyodide/ffi").PyBuffer} PyBuffer */

const NUMBERS_AT_ONCE = 1 << 15; // so that widened weights are still in the cache when they are used

configureWasm({ maxMemory: 64 << 20 });

/** Writes each row of `left` times each row of `right` to `out`. All are NumPy arrays in C's order,
 * though the rows of `out` may lie apart.
 * @param {PyBuffer} left @param {PyBuffer} right @param {PyBuffer} out */
export function product(left, right, out) {
  const views = [left, right, out].map((array) => array.getBuffer());
  const [a, b, c] = views;
  const [height, width] = b.shape;
  const rows = 8 * Math.ceil(NUMBERS_AT_ONCE / width / 8);
  const first = widened(a.data, width);
  for (let row = 0; row < height; row += rows) {
    const count = Math.min(rows, height - row);
    const second = widened(b.data.subarray(row * width, (row + count) * width), width);
    const block = /** @type {ReturnType<typeof empty>} */ (inner(first, second));
    const sums = /** @type {Float64Array} */ (block.data);
    for (let i = 0; i < a.shape[0]; i++) {
      c.data.set(sums.subarray(i * count, (i + 1) * count), c.offset + i * c.strides[0] + row);
    }
    second.dispose();
    block.dispose();
  }
  first.dispose();
  for (const view of views) view.release();
}

/** @param {ArrayLike<number>} numbers @param {number} width */
function widened(numbers, width) {
  const array = empty([numbers.length / width, width], "float64");
  /** @type {Float64Array} */ (array.data).set(numbers);
  return array;
}
