const DESCRIPTOR_BYTES: usize = 32;

/** Among `count` ORB descriptors, writes three i32: the nearest, its distance, and the second's. */
export function nearestTwo(wanted: usize, others: usize, count: usize, out: usize): void {
  let nearest = -1;
  let least = 256;
  let second = 256;
  for (let index: usize = 0; index < count; index++) {
    const other = others + index * DESCRIPTOR_BYTES;
    let distance = 0;
    for (let at: usize = 0; at < DESCRIPTOR_BYTES; at += 8) {
      distance += <i32>popcnt(load<u64>(wanted + at) ^ load<u64>(other + at));
    }
    if (distance < least) {
      nearest = <i32>index;
      second = least;
      least = distance;
    } else if (distance < second) {
      second = distance;
    }
  }
  store<i32>(out, nearest);
  store<i32>(out, least, 4);
  store<i32>(out, second, 8);
}
