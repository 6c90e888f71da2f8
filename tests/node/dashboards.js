// A small dashboard in each of three libraries. Each function takes the edit to make, and gives the canvas.
'use strict';

const { createCanvas } = require('canvas');

const QUARTERS = ['Q1', 'Q2', 'Q3', 'Q4'];
const seriesOf = (edit) => [
  { name: 'North', color: edit === 'colour' ? '#cc2233' : '#3366cc', data: [40, edit === 'datum' ? 70 : 50, 90, 60] },
  { name: 'South', color: '#22aa66', data: [30, 45, 20, 80] },
  ...(edit === 'series' ? [{ name: 'West', color: '#ff9900', data: [55, 25, 65, 35] }] : []),
];
const titleOf = (edit) => (edit === 'title' ? 'Revenue' : 'Sales');
const trendOf = (edit) => [20, 35, edit === 'point' ? 75 : 55, 95];

function chartJs(edit) {
  const Chart = require('chart.js/auto'), canvas = createCanvas(480, 300);
  const bars = seriesOf(edit).map(({ name, color, data }) => ({ label: name, data, backgroundColor: color }));
  const chart = new Chart(canvas.getContext('2d'), {
    type: 'bar',
    data: { labels: QUARTERS, datasets: [{ type: 'line', label: 'Trend', data: trendOf(edit), borderColor: '#222222' }, ...bars] },
    options: { animation: false, responsive: false, plugins: { title: { display: true, text: titleOf(edit) } } },
  });
  return chart.canvas;
}

function eCharts(edit) {
  const echarts = require('echarts'), canvas = createCanvas(480, 300);
  echarts.setPlatformAPI({ createCanvas: () => createCanvas(1, 1) });
  const bars = seriesOf(edit).map(({ name, color, data }) => ({ type: 'bar', name, data, color }));
  const chart = echarts.init(canvas);
  chart.setOption({
    animation: false, title: { text: titleOf(edit) }, legend: {}, xAxis: { data: QUARTERS }, yAxis: {},
    series: [{ type: 'line', name: 'Trend', data: trendOf(edit), color: '#222222' }, ...bars],
  });
  chart.getZr().animation.stop();
  return canvas;
}

function konva(edit) {
  require('konva/canvas-backend');
  const Konva = require('konva').default, series = seriesOf(edit), width = 90 / series.length;
  const stage = new Konva.Stage({ width: 480, height: 300 }), [back, front] = [new Konva.Layer(), new Konva.Layer()];
  back.add(new Konva.Rect({ width: 480, height: 300, fill: 'white' }), new Konva.Text({ x: 20, y: 12, text: titleOf(edit), fontSize: 18 }));
  series.forEach(({ color, data }, s) => data.forEach((value, i) => {
    front.add(new Konva.Rect({ x: 30 + 110 * i + width * s, y: 280 - 2 * value, width, height: 2 * value, fill: color, cornerRadius: 3 }));
  }));
  front.add(new Konva.Line({ points: trendOf(edit).flatMap((value, i) => [75 + 110 * i, 280 - 2 * value]), stroke: '#222222' }));
  return stage.add(back, front).toCanvas();
}

module.exports = { chartJs, eCharts, konva };
