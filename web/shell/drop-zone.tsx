import { FileDown } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { Placeholder } from '../ui/placeholder.tsx';
import './drop-zone.css';

/** Takes a file that is dropped anywhere on the window. */
export function DropZone({ onFile }: { onFile: (file: File) => void }) {
  const [isOver, setIsOver] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // Leaving one element for another is not leaving the window.
    setIsOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) onFile(file);
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-zone">
        <Placeholder icon={FileDown} title="Drop a capture or a shared HTML file">
          Opening it runs nothing.
        </Placeholder>
      </div>
    )
  );
}
