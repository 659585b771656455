import { ClipboardPaste, ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ConfigListing } from '../../server/core/wire/hosts.ts';
import { useResource } from '../api/use-resource.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Section } from '../ui/section.tsx';
import { type Pasted, PasteDialog } from './paste-dialog.tsx';
import { Remarks } from './remarks.tsx';
import { ServerItem } from './server-item.tsx';
import { checkAll, useServerChecks } from './use-server-checks.ts';
import './host-servers.css';

/** People fix a config in their editor with this page beside it. */
const REREAD_MS = 3000;

function ConfigCard({ title, file, children }: { title: string; file?: string; children: ReactNode }) {
  return (
    <div className="host-config card">
      <div className="host-config-head">
        <h3>{title}</h3>
        <span className="muted truncate" title={file}>
          {file}
        </span>
      </div>
      {children}
    </div>
  );
}

export function HostServers() {
  const { value: configs, error, reload } = useResource<ConfigListing[]>('/hosts', REREAD_MS);
  const { isChecking, checkOf } = useServerChecks();
  const [isPasting, setIsPasting] = useState(false);
  const [pasted, setPasted] = useState<Pasted>();

  const controls = (
    <>
      <Button icon={ClipboardPaste} onClick={() => setIsPasting(true)}>
        Paste an entry
      </Button>
      {configs?.some(({ servers }) => servers.length > 0) && (
        <Button icon={ListChecks} isBusy={isChecking} onClick={() => checkAll(configs)}>
          Check all
        </Button>
      )}
    </>
  );

  return (
    <Section title="Servers in your hosts" aside={controls}>
      {error && <Notice tone="error">{error}</Notice>}
      {pasted && (
        <ConfigCard title="Pasted">
          <ul>
            {pasted.servers.map((server) => (
              <ServerItem key={server.selector} origin={{ pasted: pasted.text }} server={server} />
            ))}
          </ul>
        </ConfigCard>
      )}
      {configs?.map(({ host, file, problem, warnings, servers }) => (
        <ConfigCard key={file} title={host.name} file={file}>
          <Remarks problem={problem} warnings={warnings} />
          <ul>
            {servers.map((server) => (
              <ServerItem
                key={server.selector}
                origin={{ config: file }}
                server={server}
                check={checkOf({ file, server })}
                onEdited={reload}
              />
            ))}
          </ul>
        </ConfigCard>
      ))}
      {configs?.length === 0 && !pasted && (
        <p className="host-none card muted">
          None was found in Claude Desktop, Claude Code, Cursor, VS Code, Windsurf, Zed, Codex or Gemini CLI.
        </p>
      )}
      {isPasting && <PasteDialog onRead={setPasted} onClose={() => setIsPasting(false)} />}
    </Section>
  );
}
