;; The SIMD loops of quantised-vectors.ts. Vector arguments are byte offsets in the memory, and `length` is a multiple of 8.
(module
  (memory (export "memory") 1)

  ;; Quantises floats to int8, and returns the scale: the largest absolute value divided by 127.
  (func (export "quantise") (param $floats i32) (param $bytes i32) (param $length i32) (result f32)
    (local $index i32) (local $lanes v128) (local $scale f32)
    (loop $findMax
      (local.set $lanes
        (f32x4.pmax (local.get $lanes)
          (f32x4.abs (v128.load (i32.add (local.get $floats) (i32.mul (local.get $index) (i32.const 4)))))))
      (br_if $findMax (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 4))) (local.get $length))))
    (local.set $scale
      (f32.div
        (f32.max
          (f32.max (f32x4.extract_lane 0 (local.get $lanes)) (f32x4.extract_lane 1 (local.get $lanes)))
          (f32.max (f32x4.extract_lane 2 (local.get $lanes)) (f32x4.extract_lane 3 (local.get $lanes))))
        (f32.const 127)))
    (local.set $index (i32.const 0))
    (loop $store
      (local.set $lanes (v128.load (i32.add (local.get $floats) (i32.mul (local.get $index) (i32.const 4)))))
      (local.set $lanes
        (i32x4.trunc_sat_f32x4_s (f32x4.nearest (f32x4.div (local.get $lanes) (f32x4.splat (local.get $scale))))))
      (local.set $lanes (i16x8.narrow_i32x4_s (local.get $lanes) (local.get $lanes)))
      (i32.store (i32.add (local.get $bytes) (local.get $index))
        (i32x4.extract_lane 0 (i8x16.narrow_i16x8_s (local.get $lanes) (local.get $lanes))))
      (br_if $store (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 4))) (local.get $length))))
    (local.get $scale))

  ;; The dot product of two vectors of bytes.
  (func (export "dot") (param $a i32) (param $b i32) (param $length i32) (result i32)
    (local $index i32) (local $sums v128)
    (loop $next
      (local.set $sums
        (i32x4.add (local.get $sums)
          (i32x4.dot_i16x8_s
            (v128.load8x8_s (i32.add (local.get $a) (local.get $index)))
            (v128.load8x8_s (i32.add (local.get $b) (local.get $index))))))
      (br_if $next (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 8))) (local.get $length))))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $sums)) (i32x4.extract_lane 1 (local.get $sums)))
      (i32.add (i32x4.extract_lane 2 (local.get $sums)) (i32x4.extract_lane 3 (local.get $sums))))))
