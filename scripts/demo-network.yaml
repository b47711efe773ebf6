# The network of the demo's detector, in Ultralytics' notation: [from, repeats, module, arguments].
# It is narrow, and has no level for large objects, so that one core can train it from nothing.
nc: 3
backbone:
  - [-1, 1, Conv, [8, 3, 2]]
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, C2f, [32, true]] # 3: an eighth of the input's size
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, C2f, [64, true]] # 5: a sixteenth
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, C2f, [32]] # 8
  - [[8, 5], 1, Detect, [nc]]
