import { fileURLToPath } from 'node:url';
import dotenv from 'dotenv';
import { createWeatherServer, serveOnStdio } from './weather.ts';

dotenv.config({ path: fileURLToPath(new URL('weather.env', import.meta.url)) });
await serveOnStdio(createWeatherServer());
