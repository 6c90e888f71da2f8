import './test';
