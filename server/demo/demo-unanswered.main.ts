import { EventEmitter, once } from 'node:events';
import { ResourceTemplate } from '@modelcontextprotocol/sdk/server/mcp.js';
import { createWeatherServer, serveOnStdio } from './weather.ts';

const database = new EventEmitter();

async function listStations() {
  console.error('Waiting for the station database (観測所のデータを待っています)');
  await once(database, 'ready');
  return { resources: [] };
}

const server = createWeatherServer();
const stations = new ResourceTemplate('weather://stations/{id}', { list: listStations });
server.registerResource('stations', stations, {}, () => ({ contents: [] }));
await serveOnStdio(server);
