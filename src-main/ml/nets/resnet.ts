// A ResNet of bottlenecks, 50 layers or deeper, with the names that timm and torchvision give its weights.
import { convolve, imageNetPixels } from '../graph/layers.ts'
import type { Tensor } from '../graph/tensor.ts'
import type { Weights } from '../graph/weights.ts'

const STAGES = 4

/** A convolution and its frozen batch norm, which onnxruntime folds into one. */
function normed(x: Tensor, convolution: Weights, norm: Weights, stride: number, padding: number): Tensor {
  const y = convolve(x, convolution, stride, padding)
  const statistics = ['weight', 'bias', 'running_mean', 'running_var'].map((name) => norm.get(name))
  return x.graph.op('BatchNormalization', [y, ...statistics], y.shape)
}

/** x: [batch, channels, height, width] */
function bottleneck(x: Tensor, w: Weights, stride: number): Tensor {
  const narrowed = normed(x, w.at('conv1'), w.at('bn1'), 1, 0).relu()
  const mixed = normed(narrowed, w.at('conv2'), w.at('bn2'), stride, 1).relu()
  const shortcut = w.has('downsample.0.weight') ? normed(x, w.at('downsample.0'), w.at('downsample.1'), stride, 0) : x
  return normed(mixed, w.at('conv3'), w.at('bn3'), 1, 0).add(shortcut).relu()
}

/** pixels: [batch, height, width, 3] sRGB bytes. Returns [batch, channels, height / 32, width / 32]. */
export function resnet(pixels: Tensor, w: Weights): Tensor {
  const stem = normed(imageNetPixels(pixels), w.at('conv1'), w.at('bn1'), 2, 3).relu()
  const halved = stem.shape.map((size, axis) => (axis < 2 ? size : Math.ceil(size / 2)))
  let hidden = stem.graph.op('MaxPool', [stem], halved, { kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1] })
  for (let stage = 1; stage <= STAGES; stage++) {
    const blocks = w.at(`layer${stage}`)
    for (let nth = 0; blocks.has(`${nth}.conv1.weight`); nth++)
      hidden = bottleneck(hidden, blocks.at(nth), stage > 1 && nth === 0 ? 2 : 1)
  }
  return hidden
}
