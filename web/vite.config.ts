import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

const INLINE_SCRIPT = /<script type="module"[^>]*>(.*?)<\/script>/s;

function policyFor(script: string): string {
  return [
    `default-src 'none'`,
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    // CodeMirror writes its styles into the document. With no source to load from, a style can send nothing out.
    `style-src 'unsafe-inline'`,
    `img-src data: blob:`,
    `media-src data: blob:`,
    `connect-src 'self'`,
    `base-uri 'none'`,
    `form-action 'none'`,
  ].join('; ');
}

/** The policy is a meta tag, not a header, so that a shared file opened from disk is under it too. */
function contentSecurityPolicy(): Plugin {
  return {
    name: 'content-security-policy',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const page = bundle['page.html'];
        const script = page?.type === 'asset' ? INLINE_SCRIPT.exec(String(page.source))?.[1] : undefined;
        if (page?.type !== 'asset' || !script) return this.error('page.html has no inline script');
        page.source = String(page.source).replace('CONTENT_SECURITY_POLICY', policyFor(script));
      },
    },
  };
}

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  logLevel: 'warn',
  plugins: [react(), viteSingleFile(), contentSecurityPolicy()],
  build: {
    outDir: '../dist',
    emptyOutDir: false,
    license: { fileName: 'licenses-page.md' },
    modulePreload: false,
    rolldownOptions: {
      input: fileURLToPath(new URL('page.html', import.meta.url)),
      // The page takes constants from the wire's files, and should not build the schemas beside them.
      treeshake: { manualPureFunctions: ['z'] },
      // Otherwise the browser compiles the modules that wait to be needed, too, before it runs any.
      optimization: { pifeForModuleWrappers: false },
    },
  },
});
