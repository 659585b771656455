import { createWeatherServer, serveOnStdio } from './weather.ts';

const server = createWeatherServer();
process.stdout.write('started');
await serveOnStdio(server);
