"""Small SVGs that librsvg alone draws wrongly. Running this file records Chromium's pictures."""

import base64
import io
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

SIDE = 48
PICTURES = Path(__file__).with_name("chromium.png")
BOX = '<rect x="8" y="12" width="24" height="16"'
FULL = '<rect width="48" height="48"'
FONT = 'font-family="DejaVu Sans" font-size="14"'


def svg(body, root=""):
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" {root}>'
            f"{body}</svg>")


def styled(sheet, body=f'<g id="a" class="b c">{BOX}/><circle cx="38" cy="38" r="6"/></g>'):
    return svg(f"<style>{sheet}</style>{body}")


def url(content, label):
    return f"data:{label};base64,{base64.b64encode(content).decode()}"


def encoded(kind, **options):
    file = io.BytesIO()
    Image.new("RGB", (8, 4), "teal").save(file, kind, **options)
    return file.getvalue()


def image(address, more='x="4" y="4" width="32" height="32"'):
    return svg(f'<g fill="red" stroke="blue"><image href="{address}" {more}/></g>')


def filtered(steps, region='filterUnits="userSpaceOnUse" x="0" y="0" width="48" height="48"',
             shape=f'{BOX} fill="teal"'):
    return svg(f'<filter id="f" {region}>{steps}</filter>{shape} filter="url(#f)"/>')


def text(more, content="Hox", place='x="6" y="24"'):
    return svg(f"<text {FONT} {place} {more}>{content}</text>")


def checks():
    file = io.BytesIO()
    Image.frombytes("L", (2, 2), b"\0\xff\xff\0").save(file, "png")
    return url(file.getvalue(), "image/png")


INNER = ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><style>#a{opacity:.5}</style>'
         '<rect id="a" width="3" height="9"/></svg>').encode()
FIXED = 'fill="gold" stroke="blue" stroke-width="2" vector-effect="non-scaling-stroke"'
DOT = '<feFlood flood-color="red" x="{0}" y="{0}" width="4" height="4"/>'

CASES = {
    ":root": styled(":root > g > rect {fill: lime} :root {fill: red}"),
    "*": styled("* {opacity: .8; transform: translate(2px, 1px)}"),
    "svg": styled("svg {fill: blue} svg svg {fill: red} "
                  "svg > * {opacity: .5} switch * {fill: red}"),
    "specificity": styled("#a rect {fill: lime} g.b.c rect {fill: red} "
                          "circle {fill: blue !important} #a circle {fill: red}"),
    "order of rules": styled(".c {fill: red; opacity: 0} .b {fill: lime} .c {opacity: 1}"),
    "style attribute": styled("rect {fill: lime !important; stroke: red; opacity: 1}",
                              f'{BOX} opacity="0" style="fill: red; stroke: blue"/>'),
    "siblings": styled("rect + circle {fill: red} "
                       ":first-child ~ * > :nth-child(2n + 1) {fill: blue}"),
    "pseudo-classes": styled(":is(rect, a):not(.x, [y='1']) {fill: lime} circle:hover, :lang(x-y) "
                             "{fill: red} :where(#a) circle:only-of-type {opacity: .5}"),
    "attributes": styled("[class~=c] [width^='2'] {fill: lime} [id$=x] *, [r=\"7\"] {fill: red}"),
    "@media": styled("@media (prefers-color-scheme: dark), print {rect {fill: red}} /* } */ "
                     "@media screen and (min-width: 40px) {circle {fill: lime}}"),
    "invalid values": styled("rect {fill: lime; fill: nonsense; stroke: red; stroke-width: -1}",
                             f'{BOX} rx="auto" transform="spin(3)" opacity="x"/>'),
    "colours": styled("rect {fill: oklch(.7 .1 200)} circle {fill: hwb(90 10% 20% / .5)}"),
    "var": styled(":root {--a: #e33; --b: var(--a)} rect {fill: var(--b)} "
                  "circle {fill: var(--none, var(--neither, blue))}"),
    "var cycle": styled("g {--a: var(--b); --b: var(--a); fill: lime} g * {fill: var(--a)}"),
    "var through use": svg(f'<defs>{BOX} id="r" fill="var(--c)"/></defs><use href="#r" '
                           'style="--c: red"/><use href="#r" y="18" style="--c: blue"/>'),
    "units": svg('<rect x="10vw" y="1rem" style="width: calc(10px + 1em); height: 50%"/>'),
    "background": svg(f"{BOX}/>", 'style="background-color: gold" viewBox="0 0 96 48"'),
    "root transform": svg(f"{BOX}/>", 'transform="rotate(90)"'),
    "transform-origin": svg(f'{BOX} transform="rotate(90)" transform-origin="20 20"/>'),
    "transform-box": styled("g {transform: scale(.5); transform-box: fill-box; "
                            "transform-origin: right top}"),
    "transform without units": svg(f'{BOX} style="transform: rotate(20)"/>'
                                   f'{BOX} style="transform: translate(9, 18)"/>'),
    "rotate, scale": styled("rect {rotate: .25turn; scale: .5; translate: 50% 4px}"),
    "non-scaling-stroke": svg(f'<rect x="2" y="2" width="6" height="5" {FIXED} '
                              'stroke-dasharray="10 7"/>', 'viewBox="0 0 12 12"'),
    "stretched stroke": svg(f'<rect x="2" y="8" width="6" height="30" {FIXED} opacity=".8"/>',
                            'viewBox="0 0 12 48" preserveAspectRatio="none"'),
    "pathLength": svg('<circle cx="24" cy="24" r="16" fill="none" stroke="red" stroke-width="6" '
                      'pathLength="100" stroke-dasharray="25 75" stroke-dashoffset="-25"/>'),
    "circle()": svg(f'{FULL} clip-path="circle(30% at 20px 50%)"/>'),
    "inset()": svg(f'{BOX} stroke="red" stroke-width="8" '
                   'style="clip-path: inset(2px 25% round 6px)"/>'),
    "polygon()": styled("g {clip-path: polygon(0 0, 100% 0, 0 100%) view-box}"),
    "ellipse()": svg(f"{FULL}/>", 'style="clip-path: ellipse(50% 25%)"'),
    "clipped clip": svg(f'<clipPath id="a">{BOX}/></clipPath><clipPath id="b" clip-path="url(#a)">'
                        f'<circle r="28"/></clipPath>{FULL} clip-path="url(#b)"/>'),
    "clip by use": svg(f'<clipPath id="c"><use href="#r"/></clipPath><defs>{BOX} id="r"/></defs>'
                       '<use href="#r" x="4" stroke="red" stroke-width="8" clip-path="url(#c)"/>'),
    "symbol": svg('<symbol id="s" viewBox="0 0 4 4"><circle r="5" cx="1"/></symbol><use href="#s" '
                  'width="16" height="16"/><use href="#s" x="20" y="20" width="24" height="24"/>'),
    "used svg": svg('<defs><svg id="s" viewBox="0 0 4 4"><rect width="4" height="2"/></svg></defs>'
                    '<use href="#s" x="8" width="16" height="16"/>'),
    "inner viewport": svg('<clipPath id="c"><rect width="9" height="6"/></clipPath><filter id="f">'
                          '<feOffset dx="2"/></filter><svg x="4" width="40" viewBox="0 0 10 12" '
                          f'clip-path="url(#c)" filter="url(#f)">{FULL}/></svg>'),
    "root's effects": svg('<clipPath id="c"><rect width="30" height="20"/></clipPath>'
                          f"{FULL}/>", 'viewBox="0 0 12 12" clip-path="url(#c)" opacity=".5"'),
    "use cycle": svg(f'<g id="a">{BOX}/><use href="#a" y="9"/></g><use id="u" href="#u"/>'),
    "inherited pattern": svg('<g fill="red"><pattern id="p" width="8" height="8" patternUnits='
                             '"userSpaceOnUse"><rect width="4" height="4"/></pattern></g>'
                             f'{BOX} id="r"/><use href="#r" fill="blue" y="-12"/>'
                             '<g fill="url(#p)"><use href="#r" y="20"/></g>'),
    "gradient template": svg('<linearGradient id="a" color="red"><stop stop-color="currentColor"/>'
                             '<stop offset="1" stop-color="blue"/></linearGradient><linearGradient '
                             f'id="b" href="#a" x2="0" y2="1"/>{FULL} fill="url(#b)"/>'
                             f'{BOX} fill="url(#gone) lime"/>'),
    "markers": svg('<marker id="m" overflow="visible" orient="auto"><rect width="3" height="5"/>'
                   '</marker><g style="marker: url(#m)" stroke="red" stroke-width="2" fill="none">'
                   '<polyline points="4 4 30 4 30 30"/></g>'),
    "mask": svg(f'<mask id="m" style="mask-type: alpha">{BOX}/></mask>{FULL} mask="url(#m)"/>'),
    "systemLanguage": svg(f'<switch>{FULL} systemLanguage="de, fr"/>{BOX} fill="lime" '
                          f'systemLanguage="ru, en-US"/>{FULL}/></switch>'),
    "JPEG as jpg": image(url(encoded("jpeg"), "image/jpg")),
    "PNG as text": image(url(encoded("png"), "text/plain")),
    "WebP": image(url(encoded("webp", lossless=True), "image/webp"), 'width="40"'),
    "SVG in SVG": image(url(INNER, "image/svg+xml")),
    "escaped SVG": image("data:image/svg+xml," + "".join(f"%{byte:02x}" for byte in INNER)),
    "pixelated": image(checks(), 'width="32" height="32" style="image-rendering: pixelated"'),
    "feTile": filtered('<feOffset x="24" y="20" width="16" height="16"/><feTile/>'),
    "feTile of nothing": filtered(DOT.format(90) + "<feTile/>"),
    "feTile of the source": filtered("<feTile/>"),
    "feTile from outside": filtered(
        DOT.format(-12) + '<feOffset x="-12" y="-12" width="12" height="12"/><feTile/>',
        'x="-.25" y="-.25" width="1.5" height="1.5"', FULL),
    "feTile in fractions": filtered(
        '<feFlood x="0" y="0" width=".125" height=".25"/><feOffset width=".25" height=".5"/>'
        "<feTile/>", 'x="0" y="0" width="1" height="1" primitiveUnits="objectBoundingBox"'),
    "wide feMorphology": filtered('<feMorphology operator="dilate" radius="16 2"/>', shape=(
        '<rect x="22" y="20" width="4" height="4"')),
    "feDropShadow": filtered('<feDropShadow dx="8" dy="6" stdDeviation="0" flood-color="red"/>'),
    "filter functions": svg(f'{BOX} fill="red" style="filter: hue-rotate(.5turn) '
                            'drop-shadow(4px 6px 0 hwb(90 0% 0%))"/>'),
    **{f"text {name}": text(f'dominant-baseline="{name}"') for name in
       ("middle", "central", "hanging", "text-before-edge", "text-after-edge", "mathematical")},
    "text inherits a baseline": svg(f'<g dominant-baseline="hanging" {FONT}><text y="4">H<tspan '
                                    'x="20" y="24">o</tspan></text></g>'),
    "text alignment": text("", 'H<tspan alignment-baseline="hanging">o</tspan>x'),
    "text shift": text("", 'H<tspan baseline-shift="super">o</tspan>x'),
    "text positions": text("", "Hox", 'x="2 34 18" y="14 28" dy="0 0 12"'),
    "text spaces": text('text-anchor="end"', "\n i<tspan> i </tspan>\n i\ni ", 'x="46" y="24"'),
    "text word-spacing": text('word-spacing="12" style="text-transform: uppercase"', "h o"),
    "text length": text('textLength="40"'),
    "text font": svg("<text x='4' y='30' style=\"font: bold 150%/2 'DejaVu Sans'\">Ho</text>"),
    "text turned": text('style="transform: rotate(90deg); transform-box: fill-box; '
                        'transform-origin: center"'),
}

PAGE = """<body><script>
const canvas = Object.assign(document.createElement('canvas'), {width: %d, height: %d});
Promise.all(%r.map((src, i) => new Promise((done) => {
  const image = Object.assign(new Image(), {src, onerror: done});
  image.onload = () => done(canvas.getContext('2d').drawImage(image, 0, i * canvas.width));
}))).then(() => document.body.append(canvas.toDataURL()));
</script>"""


def in_chromium(files):
    """The pictures, one below another."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(PAGE % (SIDE, SIDE * len(files),
                                [url(each.encode(), "image/svg+xml") for each in files]))
        out = subprocess.check_output(
            ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-lcd-text",
             "--font-render-hinting=none", "--host-resolver-rules=MAP * ~NOTFOUND",
             f"--user-data-dir={folder}", "--virtual-time-budget=9000", "--dump-dom",
             page.as_uri()], text=True, stderr=subprocess.DEVNULL, timeout=40)
    return Image.open(io.BytesIO(base64.b64decode(re.findall("png;base64,([^<]*)</body>", out)[0])))


if __name__ == "__main__":
    in_chromium(CASES.values()).save(PICTURES, optimize=True)
