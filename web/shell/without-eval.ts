import { config } from 'zod';

// Otherwise zod tries `new Function` as its first schema is made, and the browser reports a breach of the policy.
config({ jitless: true });
