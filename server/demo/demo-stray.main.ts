import { createWeatherServer, serveOnStdio } from './weather.ts';

const server = createWeatherServer();
console.log('started');
await serveOnStdio(server);
