'use client';

import { useMutation } from '@tanstack/react-query';
import { CircleAlert, FileCode } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { apiUrl, getJson } from '@/components/hooks/use-api';
import { Pending, Placeholder } from '@/components/ui/placeholder';
import { MANIFEST_TYPE, MAX_MANIFEST_MEGABYTES, TOO_LARGE, type ManifestCheck } from '@/lib/view/manifest';
import { Editor, readDropped, selectLine } from './editor';
import { ManifestResult } from './manifest-result';
import { ReleaseChoice, useReleases, type Releases } from './release-choice';

interface Attempt extends Releases {
  text: string;
}

async function send({ text, from, target }: Attempt): Promise<ManifestCheck> {
  const body = new Blob([text], { type: MANIFEST_TYPE });
  if (body.size > MAX_MANIFEST_MEGABYTES * 2 ** 20) throw new Error(TOO_LARGE);
  return getJson<ManifestCheck>(apiUrl('manifest', { from, target }), undefined, body);
}

/** The text is in this component alone: not in the address, and not in the browser's storage. */
export function ManifestPage(): ReactNode {
  const [text, setText] = useState('');
  const editor = useRef<HTMLTextAreaElement>(null);
  const releases = useReleases();
  const check = useMutation({ mutationFn: send, gcTime: 0 });
  const open = useMutation({ mutationFn: readDropped, gcTime: 0 });

  function submit(wanted: string): void {
    setText(wanted);
    if (check.isPending || !wanted.trim()) return;
    open.reset();
    check.mutate({ text: wanted, ...releases });
  }

  function result(): ReactNode {
    const error = open.error ?? check.error;
    if (error)
      return (
        <Placeholder Icon={CircleAlert} title="The YAML was not checked.">
          <p className="max-w-xl wrap-anywhere text-muted">{error.message}</p>
        </Placeholder>
      );
    if (check.isPending) return <Pending what="The findings" error={null} onRetry={check.reset} />;
    if (!check.data)
      return (
        <Placeholder Icon={FileCode} title="See what an upgrade of ASO breaks in your YAML.">
          <p className="max-w-md text-muted">
            It is checked on the aso-ready server, and neither stored nor logged. For a chart or an overlay,
            paste what helm template or kustomize build prints.
          </p>
        </Placeholder>
      );
    const { text: sent, from, target } = check.variables;
    return (
      <ManifestResult
        result={check.data}
        text={sent}
        isOutdated={sent !== text || from !== releases.from || target !== releases.target}
        onGoTo={(line) => editor.current && selectLine(editor.current, line)}
      />
    );
  }

  return (
    <div className="min-h-0 flex-1 lg:grid lg:grid-cols-2 lg:grid-rows-1">
      <form
        aria-label="Try a manifest"
        className="flex min-w-0 flex-col max-lg:border-b lg:border-r"
        onSubmit={(event) => {
          event.preventDefault();
          submit(text);
        }}
      >
        <div className="toolbar">
          <ReleaseChoice />
        </div>
        <Editor
          ref={editor}
          text={text}
          onChange={setText}
          onFile={(files) => open.mutate(files, { onSuccess: submit })}
        />
      </form>
      <section aria-label="Result" tabIndex={0} className="flex min-w-0 flex-col lg:overflow-y-auto">
        {result()}
      </section>
    </div>
  );
}
