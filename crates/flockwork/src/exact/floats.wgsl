// 32-bit arithmetic on a GPU, with the CPU's bits. WGSL lets a driver fuse and reorder operations,
// miss a quotient or a root by a few units, and flush tiny numbers to zero. The shader that follows
// this one declares a uniform `rule.zero`, which is 0.

// Whether this invocation has met a number so near to zero that it may have been flushed.
var<private> is_inexact = false;

// A value that the compiler cannot see through, so that it neither fuses nor reorders.
fn kept(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) ^ rule.zero); }

fn magnitude(x: f32) -> u32 { return bitcast<u32>(x) & 0x7fffffffu; }

// Sums of zeros and of numbers above 2^-100 are never tiny, so only products need watching.
fn mul(a: f32, b: f32) -> f32 {
  let product = kept(a * b);
  is_inexact |= (magnitude(product) < (27u << 23u)) & (min(magnitude(a), magnitude(b)) != 0u);
  return product;
}

fn scale(v: vec2f, by: f32) -> vec2f { return vec2(mul(v.x, by), mul(v.y, by)); }
fn add(a: vec2f, b: vec2f) -> vec2f { return vec2(kept(a.x + b.x), kept(a.y + b.y)); }
fn inner(a: vec2f, b: vec2f) -> f32 { return kept(mul(a.x, b.x) + mul(a.y, b.y)); }

// For a >= 0 and b > 0. The device's own quotient is corrected by its remainder, in integers.
fn quotient(a: f32, b: f32) -> f32 {
  let top = magnitude(a);
  let bottom = magnitude(b);
  let is_less = u32((top & 0x7fffffu) < (bottom & 0x7fffffu));
  let dividend = ((top & 0x7fffffu) | 0x800000u) << is_less;
  let divisor = (bottom & 0x7fffffu) | 0x800000u;
  let exponent = (top >> 23u) - (bottom >> 23u) + 126u - is_less;
  var digits = u32(f32(dividend) / f32(divisor) * 8388608.0);
  var rest = i32((dividend << 23u) - digits * divisor);
  while rest < 0 { digits -= 1u; rest += i32(divisor); }
  while rest >= i32(divisor) { digits += 1u; rest -= i32(divisor); }
  let bits = (exponent << 23u) + digits + u32(2 * rest > i32(divisor));
  return bitcast<f32>(select(bits, rule.zero, top == 0u));
}

// The square root, corrected in the same way.
fn root(x: f32) -> f32 {
  let bits = magnitude(x);
  let exponent = bits >> 23u;
  let square = ((bits & 0x7fffffu) | 0x800000u) << (1u - (exponent & 1u));
  var digits = u32(sqrt(f32(square) * 8388608.0));
  var rest = i32((square << 23u) - digits * digits);
  while rest < 0 { digits -= 1u; rest += i32(2u * digits + 1u); }
  while rest > i32(2u * digits) { rest -= i32(2u * digits + 1u); digits += 1u; }
  let rounded = ((((exponent + 127u) >> 1u) - 1u) << 23u) + digits + u32(rest > i32(digits));
  return bitcast<f32>(select(rounded, rule.zero, bits == 0u));
}

fn unit(v: vec2f) -> vec2f {
  let size = root(inner(v, v));
  if size == 0.0 { return v; }
  return scale(v, quotient(1.0, size));
}

fn limit(v: vec2f, most: f32) -> vec2f {
  let size = root(inner(v, v));
  if size > most { return scale(v, quotient(most, size)); }
  return v;
}

// The nearest float to 2^16 high + low, where |high| < 2^23. Once the carry is moved,
// both parts are floats already, so that their sum is the only rounding.
fn widened(high: vec2i, low: vec2u) -> vec2f {
  return add(scale(vec2f(high + vec2i(low >> vec2(16u))), 65536.0), vec2f(low & vec2(0xffffu)));
}

