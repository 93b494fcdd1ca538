// Lays out a `LabelDocument` (typesetting-thread.ts): labels on sheets with crop marks, or else a large-print booklet.
#let doc = json(bytes(sys.inputs.document))
#let is-booklet = doc.size == none
#let body-size = if is-booklet { 18pt } else { doc.size.points * 1pt }
#let leading = 0.6em

#set document(title: doc.title)
#set text(
  font: ("Source Sans 3", "Noto Sans Arabic", "Noto Sans Hebrew"),
  size: body-size,
  lang: doc.labels.first().texts.first().lang,
  dir: ltr,
  hyphenate: false,
)
#set par(leading: leading, spacing: leading, linebreaks: "optimized")
#show "\"": smartquote(double: true)
#show "'": "’"

#let direction(line) = if line.dir == "rtl" { rtl } else { ltr }
#let words(line, ..style) = text(lang: line.lang, dir: direction(line), ..style, line.text)

/// A paragraph that starts on its own language's side.
#let paragraph(line, ..style) = {
  set text(lang: line.lang, dir: direction(line), ..style)
  // Arabic's letters reach further above and below the line.
  set par(leading: leading * 1.5) if line.dir == "rtl"
  block(width: 100%, spacing: leading, par(line.text))
}

/// The heading stands on the side of the first language. Large print has no italics.
#let label-heading(label) = {
  set align(if label.texts.first().dir == "rtl" { right } else { left })
  for maker in label.makers { paragraph(maker, weight: "bold") }
  for (index, title) in label.titles.enumerate() {
    if is-booklet and index == 0 { heading(paragraph(title)) } else {
      paragraph(title, size: 1.15em, style: if is-booklet { "normal" } else { "italic" })
    }
  }
  set text(size: if is-booklet { 1em } else { 0.8em })
  for row in label.details { par(row.map(line => box(words(line))).join("  ·  ")) }
}

#let label-texts(label) = for (index, text-line) in label.texts.enumerate() {
  v(0.6em)
  if index > 0 { line(length: 100%, stroke: 0.4pt + luma(130)); v(0.6em) }
  paragraph(text-line)
}

#let label-credit(label) = if label.credit.text != "" {
  v(0.5em)
  paragraph(label.credit, size: if is-booklet { 14pt } else { calc.max(6pt, 0.45 * body-size) })
}

/// Reports whether a label fits in so much room. The engine reads these with a query.
#let report-fit(label, width, height) = context {
  let content = [#label-heading(label) #label-texts(label) #label-credit(label)]
  let excess = if height == none { 0pt } else { measure(content, width: width).height - height }
  let lines = label.makers + label.titles + label.details.flatten() + label.texts
  let is-overlong(line) = line.text.split(regex("[ /–-]|\p{Han}|\p{Hiragana}|\p{Katakana}|\p{Thai}")).any(word => (
    word.len() > 20 and measure(text(size: 1.15em, word)).width > width
  ))
  let lines-over = calc.max(0, calc.ceil(excess / (1.26 * body-size)))
  [#metadata((linesOver: lines-over, hasOverlongWord: lines.any(is-overlong))) <fit>]
}

#let crop-marks(width, height) = {
  let (gap, length) = (1.5mm, 3mm)
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: length, angle: angle, stroke: 0.25pt))
  for y in (0mm, height) {
    mark(-gap - length, y, 0deg)
    mark(width + gap, y, 0deg)
  }
  for x in (0mm, width) {
    mark(x, -gap - length, 90deg)
    mark(x, height + gap, 90deg)
  }
}

#let sheets() = {
  let (width, height) = (doc.size.width * 1mm, doc.size.height * 1mm)
  let (inset, gutter) = (1.5 * body-size, 10mm)
  // Letter is the shorter paper, and a printer cannot reach a sheet's edges.
  let is-landscape = width > 190mm
  let per-sheet = if is-landscape { 1 } else { calc.floor((255mm + gutter) / (height + gutter)) }
  let cut-out(label) = block(width: width, height: height, {
    set align(top + left)
    crop-marks(width, height)
    report-fit(label, width - 2 * inset, height - 2 * inset)
    place(dx: inset, dy: inset, block(width: width - 2 * inset, [#label-heading(label) #label-texts(label)]))
    place(bottom, dx: inset, dy: -inset, block(width: width - 2 * inset, label-credit(label)))
  })
  for sheet in doc.labels.chunks(per-sheet).slice(0, if doc.isFirstPageOnly { 1 }) {
    page(paper: doc.paper, flipped: is-landscape, margin: 0mm, align(center + horizon, stack(spacing: gutter, ..sheet.map(cut-out))))
  }
}

/// A work starts a page, and its text runs on to the next if it must.
#let booklet() = {
  set page(paper: doc.paper, margin: 20mm, numbering: "1", header: text(size: 14pt, doc.title))
  show heading: set text(size: 22pt)
  show heading: set block(spacing: leading)
  for (index, label) in doc.labels.slice(0, if doc.isFirstPageOnly { 1 }).enumerate() {
    pagebreak(weak: true)
    report-fit(label, 170mm, none)
    let picture = doc.pictureFiles.at(index, default: none)
    if picture != none {
      block(below: 1.2em, pdf.artifact(layout(room => {
        let natural = measure(image(picture, height: 65mm))
        image(picture, ..if natural.width > room.width { (width: 100%) } else { (height: 65mm) })
      })))
    }
    label-heading(label)
    label-texts(label)
    label-credit(label)
  }
}

#if is-booklet { booklet() } else { sheets() }
