// tsc checks this with the DOM's types; it is never run.
import { Chart } from 'chart.js';
import { createCanvas } from 'celtree';
import 'celtree/setup';
import { expect } from 'vitest';

export const chart = new Chart(createCanvas(10, 10).getContext('2d'), { type: 'bar', data: { datasets: [] } });
expect(document.createElement('canvas')).toMatchGolden();
