import { createWeatherServer, serveOnStdio } from './weather.ts';

const server = createWeatherServer();
server.server.oninitialized = () => {
  const params = { level: 'info', data: '準備ができました' };
  process.stdout.write(JSON.stringify({ jsonrpc: '2.0', method: 'notifications/message', params }));
};
await serveOnStdio(server);
