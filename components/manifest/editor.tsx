import { FileUp } from 'lucide-react';
import type { DragEvent, KeyboardEvent, ReactNode, Ref } from 'react';
import { linesOf, MAX_MANIFEST_MEGABYTES, TOO_LARGE } from '@/lib/view/manifest';

const LINE_HEIGHT = 20;

/** A FileReader, unlike `file.text()`, follows the byte-order mark of the UTF-16 that PowerShell writes. */
export function readDropped(files: File[]): Promise<string> {
  return new Promise((resolve, reject) => {
    const [file, ...more] = files;
    if (!file || more.length > 0) throw new Error('Drop one file at a time.');
    if (file.size > MAX_MANIFEST_MEGABYTES * 2 ** 20) throw new Error(TOO_LARGE);
    if (file.size === 0) throw new Error(`${file.name} is empty.`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file);
  });
}

export function selectLine(editor: HTMLTextAreaElement, line: number): void {
  const lines = linesOf(editor.value);
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  editor.scrollTo(0, line * LINE_HEIGHT - editor.clientHeight / 2);
}

function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

interface Props {
  ref: Ref<HTMLTextAreaElement>;
  text: string;
  onChange: (text: string) => void;
  onFile: (files: File[]) => void;
}

export function Editor({ ref, text, onChange, onFile }: Props): ReactNode {
  function onDrop(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    onFile([...event.dataTransfer.files]);
  }
  return (
    <>
      <textarea
        ref={ref}
        aria-label="YAML"
        aria-keyshortcuts="Control+Enter"
        placeholder="Paste ASO manifests here, or drop a file."
        required
        // A browser may send what it spell-checks to its maker, and saves what it may fill in.
        spellCheck={false}
        autoComplete="off"
        autoCapitalize="off"
        wrap="off"
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={submitOnControlEnter}
        onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
        onDrop={onDrop}
        style={{ lineHeight: `${LINE_HEIGHT}px` }}
        className="min-h-64 flex-1 resize-none p-4 font-mono text-xs placeholder:text-muted"
      />
      <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2">
        <button
          type="submit"
          className="control border-accent bg-accent px-4 font-medium text-page hover:bg-accent/90"
        >
          Check
        </button>
        <label className="control relative cursor-pointer -outline-offset-2 outline-accent has-focus-visible:outline-2">
          <FileUp aria-hidden size={13} />
          Open a file
          <input
            type="file"
            className="sr-only"
            onChange={({ target }) => {
              if (target.files?.length) onFile([...target.files]);
              // Or the same file could not be opened again after an edit.
              target.value = '';
            }}
          />
        </label>
        <span className="ml-auto text-xs text-muted">Up to {MAX_MANIFEST_MEGABYTES} MB</span>
      </div>
    </>
  );
}
