import { createWeatherServer, serveOnStdio } from './weather.ts';

await serveOnStdio(createWeatherServer());
