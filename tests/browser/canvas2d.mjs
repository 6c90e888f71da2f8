// docs/scene-format.md in plain Canvas2D calls. It imports nothing, so that a browser page can run it too.
// Not covered: atlas frames, text in boxes, a named camera, colour tracks other than #rrggbb[aa].

/** Draws `scene` on a new canvas. `images` maps a file name to a decoded image. */
export function drawScene(scene, { createCanvas, images, scale = 1, animation, time = 0 }) {
  const width = Math.round(scene.width * scale), height = Math.round(scene.height * scale);
  const clamp = (v) => Math.min(1, Math.max(0, v));
  const UNITS = { deg: Math.PI / 180, turn: 2 * Math.PI, rad: 1 };
  const isAngle = (v) => typeof v === 'string' && /^[-+.\d]+(deg|turn|rad)$/.test(v);
  const radians = (v = 0) => (isAngle(v) ? parseFloat(v) * UNITS[v.match(/[a-z]+$/)[0]] : v);

  const multiply = ([a, b, c, d, e, f], m) => [
    a * m[0] + c * m[1], b * m[0] + d * m[1], a * m[2] + c * m[3], b * m[2] + d * m[3],
    a * m[4] + c * m[5] + e, b * m[4] + d * m[5] + f];
  const determinant = (m) => m[0] * m[3] - m[1] * m[2];
  const apply = (m, x, y) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];
  function invert(m) {
    const [a, b, c, d, e, f] = m, k = 1 / determinant(m);
    return [d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k];
  }
  function localMatrix(n) {
    if (n.matrix) return n.matrix;
    const r = radians(n.rotation);
    return [
      [Math.cos(r), Math.sin(r), -Math.sin(r), Math.cos(r), n.x ?? 0, n.y ?? 0],
      [1, Math.tan(radians(n.skewY)), Math.tan(radians(n.skewX)), 1, 0, 0],
      [n.scaleX ?? 1, 0, 0, n.scaleY ?? 1, 0, 0]].reduce(multiply);
  }
  function* walk(n, parentWorld, skip = () => false) {
    if (n.active === false || skip(n)) return;
    const world = multiply(parentWorld, localMatrix(n));
    yield [n, world];
    for (const child of n.children ?? []) yield* walk(child, world, skip);
  }

  const sourceOf = (n) => n.source ?? [0, 0, images[n.image].width, images[n.image].height];
  function contentBox(n) {
    let { width: w, height: h } = n;
    if (n.type === 'sprite') {
      const [, , sw, sh] = sourceOf(n);
      w ??= h === undefined ? sw : (h * sw) / sh;
      h ??= (w * sh) / sw;
    }
    w ??= 0; h ??= 0;
    return [-(n.anchorX ?? 0) * w, -(n.anchorY ?? 0) * h, w, h];
  }

  // Animation

  const EASES = { ease: [0.25, 0.1, 0.25, 1], 'ease-in': [0.42, 0, 1, 1], 'ease-out': [0, 0, 0.58, 1], 'ease-in-out': [0.42, 0, 0.58, 1] };
  function eased(ease = 'linear', t) {
    if (ease === 'linear') return t;
    if (ease === 'step') return 0;
    const [x1, y1, x2, y2] = EASES[ease] ?? ease;
    const curve = (p, q, s) => 3 * (1 - s) ** 2 * s * p + 3 * (1 - s) * s * s * q + s ** 3;
    let low = 0, high = 1;
    for (let i = 0; i < 40; i++) {
      const middle = (low + high) / 2;
      if (curve(x1, x2, middle) < t) low = middle; else high = middle;
    }
    return curve(y1, y2, low);
  }
  function mix(from, to, t) {
    const [a, b] = [radians(from), radians(to)];
    if (typeof a === 'number') return a + (b - a) * t;
    if (typeof a !== 'string' || a[0] !== '#') return from;
    const channels = (hex) => hex.padEnd(9, 'f').match(/\w\w/g).map((h) => parseInt(h, 16));
    const [r, g, blue, alpha] = channels(a).map((v, i) => mix(v, channels(b)[i], t));
    return `rgba(${Math.round(r)},${Math.round(g)},${Math.round(blue)},${alpha / 255})`;
  }
  function pose({ duration, loop, tracks }) {
    const t = loop ? time % duration : time;
    for (const { node, property, keys } of tracks) {
      const target = node.split('/').filter(Boolean)
        .reduce((n, name) => n.children.find((c) => c.name === name), scene.root);
      const i = keys.findLastIndex((key) => key[0] <= t), [from, to] = [keys[i], keys[i + 1]];
      target[property] = !from || !to || ['zIndex', 'text'].includes(property) ? (from ?? to)[1]
        : mix(from[1], to[1], eased(from[2], (t - from[0]) / (to[0] - from[0])));
    }
  }

  // Content

  function paint(ctx, p) {
    if (typeof p === 'string') return p;
    if (p.type === 'pattern') return ctx.createPattern(images[p.image], p.repeat ?? 'repeat');
    const gradient = p.type === 'linear' ? ctx.createLinearGradient(...p.from, ...p.to)
      : p.type === 'radial' ? ctx.createRadialGradient(...p.from, ...p.to)
      : ctx.createConicGradient(radians(p.rotation), ...p.center);
    for (const [offset, colour] of p.stops) gradient.addColorStop(offset, colour);
    return gradient;
  }
  function fillAndStroke(ctx, n, fill, stroke) {
    if (n.fill || !n.stroke) { ctx.fillStyle = paint(ctx, n.fill ?? 'black'); fill(); }
    if (!n.stroke) return;
    for (const key of ['lineWidth', 'lineCap', 'lineJoin', 'miterLimit', 'lineDashOffset']) if (key in n) ctx[key] = n[key];
    if (n.lineDash) ctx.setLineDash(n.lineDash);
    ctx.strokeStyle = paint(ctx, n.stroke);
    stroke();
  }
  const drawPath = (ctx, n, path) =>
    fillAndStroke(ctx, n, () => ctx.fill(path, n.fillRule ?? 'nonzero'), () => ctx.stroke(path));

  /** A copy of one rectangle of an image, so that sampling cannot read its neighbours. */
  const cuts = new Map();
  function cut(file, [x, y, w, h], tint) {
    const image = images[file], key = `${file} ${x} ${y} ${w} ${h} ${tint}`;
    if (!tint && w === image.width && h === image.height) return image;
    if (cuts.has(key)) return cuts.get(key);
    const canvas = createCanvas(w, h), ctx = canvas.getContext('2d');
    ctx.drawImage(image, -x, -y);
    if (tint) {
      const pixels = ctx.getImageData(0, 0, w, h);
      ctx.clearRect(0, 0, w, h); ctx.fillStyle = tint; ctx.fillRect(0, 0, 1, 1);
      const factor = ctx.getImageData(0, 0, 1, 1).data;
      pixels.data.forEach((v, i) => { pixels.data[i] = (v * factor[i % 4]) / 255; });
      ctx.putImageData(pixels, 0, 0);
    }
    cuts.set(key, canvas);
    return canvas;
  }
  function slices(sourceStart, sourceSize, start, size, before, after) {
    const k = Math.min(1, size / (before + after));
    return [
      [sourceStart, before, start, before * k],
      [sourceStart + before, sourceSize - before - after, start + before * k, size - (before + after) * k],
      [sourceStart + sourceSize - after, after, start + size - after * k, after * k],
    ].filter((s) => s[1] > 0 && s[3] > 0);
  }

  const CONTENT = {
    rect(ctx, n, box) {
      const path = new Path2D();
      if (n.radius) path.roundRect(...box, n.radius); else path.rect(...box);
      drawPath(ctx, n, path);
    },
    ellipse(ctx, n, [x, y, w, h]) {
      const path = new Path2D();
      path.ellipse(x + w / 2, y + h / 2, w / 2, h / 2, 0, 0, 2 * Math.PI);
      path.closePath();
      drawPath(ctx, n, path);
    },
    path: (ctx, n) => drawPath(ctx, n, new Path2D(n.d)),
    text(ctx, n) {
      const font = n.font ?? '10px sans-serif', step = n.lineHeight ?? 1.2 * font.match(/([\d.]+)px/)[1];
      Object.assign(ctx, { font, textAlign: n.textAlign ?? 'start', textBaseline: n.textBaseline ?? 'alphabetic' });
      if (n.letterSpacing) ctx.letterSpacing = `${n.letterSpacing}px`;
      if (n.direction) ctx.direction = n.direction;
      const eachLine = (method) => () => n.text.split('\n').forEach((line, i) => ctx[method](line, 0, i * step));
      fillAndStroke(ctx, n, eachLine('fillText'), eachLine('strokeText'));
    },
    sprite(ctx, n, [x, y, w, h]) {
      const source = sourceOf(n);
      if (n.slice) {
        const [top, right, bottom, left] = n.slice;
        for (const [sy, sh, dy, dh] of slices(source[1], source[3], y, h, top, bottom))
          for (const [sx, sw, dx, dw] of slices(source[0], source[2], x, w, left, right))
            ctx.drawImage(cut(n.image, [sx, sy, sw, sh], n.tint), dx, dy, dw, dh);
      } else if (n.tiled) {
        ctx.translate(x, y);
        ctx.fillStyle = ctx.createPattern(cut(n.image, source, n.tint), 'repeat');
        // A sprite's upright edges snap to pixels, and those of fillRect() do not.
        const { a, b, c, d, e, f } = ctx.getTransform();
        const snap = (v, scale, offset) => (b || c ? v : (Math.round(v * scale + offset) - offset) / scale);
        const [left, top] = [snap(0, a, e), snap(0, d, f)];
        ctx.fillRect(left, top, snap(w, a, e) - left, snap(h, d, f) - top);
      } else ctx.drawImage(cut(n.image, source, n.tint), x, y, w, h);
    },
  };

  // Tree

  function distanceToBox([px, py], world, [x, y, w, h]) {
    const [u, v] = apply(invert(world), px, py);
    if (w && h && u >= x && u <= x + w && v >= y && v <= y + h) return 0;
    const corners = [[x, y], [x + w, y], [x + w, y + h], [x, y + h]].map((p) => apply(world, ...p));
    return Math.min(...corners.map(([ax, ay], i) => {
      const dx = corners[(i + 1) % 4][0] - ax, dy = corners[(i + 1) % 4][1] - ay;
      const t = clamp(((px - ax) * dx + (py - ay) * dy) / (dx * dx + dy * dy || 1));
      return Math.hypot(ax + t * dx - px, ay + t * dy - py);
    }));
  }
  function fadeFactor(n, parentWorld) {
    const { near, far, min = 0 } = n.fade;
    const distance = Math.min(...[...walk(n, parentWorld)]
      .filter(([m, world]) => CONTENT[m.type] && determinant(world))
      .map(([m, world]) => distanceToBox(eye, world, contentBox(m))));
    return min + (1 - min) * clamp((distance - near) / (far - near));
  }

  function newLayer(draw) {
    const canvas = createCanvas(width + 2 * margin, height + 2 * margin);
    draw(canvas.getContext('2d'));
    return canvas;
  }
  function composite(ctx, layer, state) {
    ctx.save();
    ctx.resetTransform();
    Object.assign(ctx, state);
    ctx.drawImage(layer, 0, 0);
    ctx.restore();
  }
  function drawSubtree(ctx, n, state) {
    const device = multiply(view, state.world);
    if (n.clip) {
      const path = new Path2D(n.clip === true ? undefined : n.clip);
      if (n.clip === true) path.rect(...contentBox(n));
      ctx.save();
      ctx.setTransform(...device);
      ctx.clip(path);
    }
    if (CONTENT[n.type]) {
      ctx.save();
      ctx.setTransform(...device);
      if (state.alpha !== 1) ctx.globalAlpha = state.alpha;
      if (!state.smoothing) ctx.imageSmoothingEnabled = false;
      if (state.smoothing === 'high') ctx.imageSmoothingQuality = 'high';
      CONTENT[n.type](ctx, n, contentBox(n));
      ctx.restore();
    }
    for (const child of (n.children ?? []).toSorted((a, b) => (a.zIndex ?? 0) - (b.zIndex ?? 0))) drawNode(ctx, child, state);
    if (n.clip) ctx.restore();
  }
  function drawNode(ctx, n, parent) {
    if (n.active === false) return;
    const state = {
      world: multiply(parent.world, localMatrix(n)),
      alpha: parent.alpha * (n.alpha ?? 1),
      smoothing: n.smoothing ?? parent.smoothing,
      fading: parent.fading || !!n.fade,
    };
    if (!determinant(state.world)) return;
    const fades = n.fade && !parent.fading, blend = n.blend ?? 'source-over';
    const opacity = (n.opacity ?? 1) * (fades ? fadeFactor(n, parent.world) : 1);
    if (!(opacity < 1 || fades || blend !== 'source-over' || n.isolate || n.blur || n.filter || n.mask || n.shadow))
      return drawSubtree(ctx, n, state);

    let layer = newLayer((c) => drawSubtree(c, n, state));
    if (n.blur) layer = newLayer((c) => composite(c, layer, { filter: `blur(${n.blur * scale}px)` }));
    if (n.filter) {
      const filter = n.filter.replace(/(-?[\d.]+)px/g, (_, length) => `${length * scale}px`);
      layer = newLayer((c) => composite(c, layer, { filter }));
    }
    if (n.mask) {
      composite(layer.getContext('2d'), newLayer((c) => drawNode(c, n.mask, { ...state, alpha: 1 })),
        { globalCompositeOperation: n.maskInverted ? 'destination-out' : 'destination-in' });
    }
    if (n.shadow) {
      const { color = 'black', blur = 0, offsetX = 0, offsetY = 0 } = n.shadow;
      layer = newLayer((c) => composite(c, layer,
        { shadowColor: color, shadowBlur: blur * scale, shadowOffsetX: offsetX * scale, shadowOffsetY: offsetY * scale }));
    }
    composite(ctx, layer, { globalAlpha: opacity, globalCompositeOperation: blend });
  }

  if (animation) pose(scene.animations[animation]);
  const IDENTITY = [1, 0, 0, 1, 0, 0];
  let view = [scale, 0, 0, scale, 0, 0], eye = [scene.width / 2, scene.height / 2];
  for (const [n, world] of walk(scene.root, IDENTITY, (m) => m.included)) {
    if (n.type !== 'camera') continue;
    view = [view, [n.zoom ?? 1, 0, 0, n.zoom ?? 1, ...eye], invert(world)].reduce(multiply);
    eye = world.slice(4);
    break;
  }

  // Content outside the frame blurs and casts shadows into it, so draw with a margin and crop.
  const reach = ({ blur = 0, filter = '', shadow: s = {}, children = [] }) =>
    (filter.match(/[\d.]+(?=px)/g) ?? []).reduce((sum, length) => sum + 3 * length, 0) +
    3 * blur + 1.5 * (s.blur ?? 0) + Math.hypot(s.offsetX ?? 0, s.offsetY ?? 0) + children.reduce((most, c) => Math.max(most, reach(c)), 0);
  const margin = Math.ceil(reach(scene.root) * scale);
  view = multiply([1, 0, 0, 1, margin, margin], view);
  const padded = newLayer((ctx) => {
    if (scene.background) { ctx.fillStyle = scene.background; ctx.fillRect(margin, margin, width, height); }
    drawNode(ctx, scene.root, { world: IDENTITY, alpha: 1, smoothing: true, fading: false });
  });
  if (!margin) return padded;
  const frame = createCanvas(width, height);
  frame.getContext('2d').drawImage(padded, -margin, -margin);
  return frame;
}
