import { z } from 'zod';

/** A launch as the user types it. */
export const launchFormSchema = z.object({
  commandLine: z.string(),
  /** Relative to the folder that the backend was started in. */
  cwd: z.string().default(''),
  /** Added to the backend's own environment. */
  env: z.record(z.string(), z.string()).default({}),
});

export type LaunchForm = z.infer<typeof launchFormSchema>;

/** The reply of every route that makes a capture. */
export interface Launched {
  id: string;
}

export interface DemoEntry {
  id: string;
  title: string;
  description: string;
}

export interface LauncherInfo {
  cwd: string;
  demos: DemoEntry[];
}
