import type { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { STREAMS } from '../../core/capture/format.ts';
import type { Launched } from '../../core/wire/launch.ts';
import { type CaptureList, MAX_NAME_LENGTH } from '../../core/wire/library.ts';
import { importCapture } from '../../store/import-capture.ts';
import { Library } from '../../store/library.ts';
import type { Workspace } from '../workspace.ts';

const count = z.coerce.number().int().nonnegative();
const listQuery = z.object({ query: z.string().default(''), limit: count.default(100) });
const bytesQuery = z.object({ stream: z.enum(STREAMS), offset: count, length: count });
const named = z.object({ name: z.string().transform((name) => name.trim().slice(0, MAX_NAME_LENGTH)) });

export function captureRoutes(api: FastifyInstance, workspace: Workspace): void {
  const library = new Library();

  api.get('/captures', (request): Promise<CaptureList> => {
    const { query, limit } = listQuery.parse(request.query);
    return library.list(query, limit);
  });

  api.get('/captures/:id/bytes', async (request, reply) => {
    const { stream, offset, length } = bytesQuery.parse(request.query);
    const { capture } = (await workspace.captureOf(request)).followed;
    return reply.type('application/octet-stream').send(capture.readBytes(stream, offset, length));
  });

  api.put('/captures/:id/name', async (request) => {
    (await workspace.captureOf(request)).rename(named.parse(request.body).name);
  });

  api.delete<{ Params: { id: string } }>('/captures/:id', (request) => workspace.delete(request.params.id));

  // A dropped file goes to disk as it arrives, so its size does not matter.
  api.addContentTypeParser('application/octet-stream', (_, payload, done) => done(null, payload));
  api.post<{ Body: Readable }>('/imports', async (request): Promise<Launched> => {
    const file = await importCapture(request.body, named.parse(request.query).name);
    return { id: (await workspace.openFile(file)).id };
  });
}
