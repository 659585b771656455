import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import websocket from '@fastify/websocket';
import { fastify, type FastifyError, type FastifyInstance } from 'fastify';
import { prettifyError, ZodError } from 'zod';
import { UserError } from '../core/user-error.ts';
import type { ApiFailure } from '../core/wire/failure.ts';
import { installedFile } from '../process/installed-file.ts';
import { requireOwnOrigin, requireToken } from './guard.ts';
import { captureRoutes } from './routes/captures.ts';
import { experimentRoutes } from './routes/experiments.ts';
import { feedRoutes } from './routes/feed.ts';
import { hostRoutes } from './routes/hosts.ts';
import { locateRoutes } from './routes/locate.ts';
import { replayRoutes } from './routes/replay.ts';
import { runRoutes } from './routes/runs.ts';
import { sendRoutes } from './routes/send.ts';
import { shareRoutes } from './routes/share.ts';
import type { Workspace } from './workspace.ts';

const ROUTES = [
  captureRoutes,
  feedRoutes,
  runRoutes,
  hostRoutes,
  sendRoutes,
  locateRoutes,
  replayRoutes,
  experimentRoutes,
  shareRoutes,
];

const HOST = '127.0.0.1';
/** Tried first, because a browser keeps the page's preferences by port. */
const USUAL_PORT = 7810;
const MAX_BODY_BYTES = 64e6;
const MAX_COMMAND_BYTES = 16_384;

/** The rest of the policy is in the page itself, where it also covers a shared copy. */
const SECURITY_HEADERS = {
  'content-security-policy': `frame-ancestors 'none'`,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** Routes validate with zod. Told so, Fastify loads neither of its compilers, which are half of its start-up. */
const NO_JSON_SCHEMAS = {
  compilersFactory: { buildValidator: refuseJsonSchema, buildSerializer: refuseJsonSchema },
};

function refuseJsonSchema(): never {
  throw new Error('A route validates its input with zod, and takes no JSON schema.');
}

export interface Backend {
  /** The page's address, with the token. */
  url: string;
  /** Leads to `url`, once. It is for a browser's command line, which other users of the machine can read. */
  ticketUrl: string;
  close(): Promise<void>;
}

const newSecret = (): string => randomBytes(24).toString('base64url');

function failureOf(error: FastifyError): [status: number, failure: ApiFailure] {
  if (error instanceof ZodError) return [400, { message: prettifyError(error) }];
  return [error instanceof UserError ? 400 : (error.statusCode ?? 500), { message: error.message }];
}

async function listen(app: FastifyInstance, port: number | undefined): Promise<string> {
  try {
    return await app.listen({ host: HOST, port: port ?? USUAL_PORT });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    if (port === undefined) return listen(app, 0);
    const why = code === 'EADDRINUSE' ? 'is in use' : 'is reserved';
    throw new UserError(`Port ${port} ${why}. Choose another with --port, or leave the flag out to take a free one.`);
  }
}

export async function startBackend(workspace: Workspace, port?: number): Promise<Backend> {
  const [token, ticket] = [newSecret(), newSecret()];
  const app = fastify({ bodyLimit: MAX_BODY_BYTES, forceCloseConnections: true, schemaController: NO_JSON_SCHEMAS });

  // First, so that its own hooks have seen an upgrade before the guard refuses it, and close the socket.
  await app.register(websocket, { options: { maxPayload: MAX_COMMAND_BYTES } });
  app.addHook('onRequest', async (_, reply) => void reply.headers(SECURITY_HEADERS));
  app.addHook('onRequest', requireOwnOrigin);
  app.setErrorHandler((error: FastifyError, _, reply) => {
    const [status, failure] = failureOf(error);
    return reply.code(status).send(failure);
  });

  app.get('/', async (_, reply) =>
    reply.type('text/html; charset=utf-8').send(await readFile(installedFile('page.html'))),
  );
  let isTicketSpent = false;
  app.get(`/open/${ticket}`, { exposeHeadRoute: false }, (_, reply) => {
    const target = isTicketSpent ? '/' : `/?token=${token}`;
    isTicketSpent = true;
    return reply.redirect(target);
  });
  await app.register(
    async (api) => {
      api.addHook('onRequest', requireToken(token));
      for (const routes of ROUTES) routes(api, workspace);
    },
    { prefix: '/api' },
  );

  const origin = await listen(app, port);
  return { url: `${origin}/?token=${token}`, ticketUrl: `${origin}/open/${ticket}`, close: () => app.close() };
}
