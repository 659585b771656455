import { createWeatherServer, serveOnStdio } from './weather.ts';

if (!process.env['WEATHER_API_KEY']) {
  throw new Error('The environment variable WEATHER_API_KEY is not set');
}
await serveOnStdio(createWeatherServer());
