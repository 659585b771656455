import { Notice } from '../ui/notice.tsx';
import './connection-notice.css';

export function ConnectionNotice() {
  return (
    <div className="connection-notice" role="alert">
      <Notice tone="warning">
        <b>Disconnected from stdioscope.</b> Trying again. If it has stopped, start it again and open the new link: what
        was recorded is on disk.
      </Notice>
    </div>
  );
}
