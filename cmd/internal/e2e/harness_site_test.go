package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlebook/internal/testenv"
)

// buildSite writes the site of our own notebooks, which tests share.
var buildSite = sync.OnceValues(func() (string, error) {
	m, _ := install()
	dir := filepath.Join(scratch, "site")
	if output, err := m.command(context.Background(), checkout, "puzzlebook", "site", "--out", dir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return dir, nil
})

// A host is a plain file server with the site under any two levels of folders.
type host struct {
	*httptest.Server
	sent    atomic.Int64
	failing atomic.Bool // the kernel's own files cannot be had
}

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(p []byte) (int, error) {
	w.sent.Add(int64(len(p)))
	return w.ResponseWriter.Write(p)
}

func ourSite(t testing.TB) string {
	t.Helper()
	testenv.Long(t)
	installed(t)
	findChromium(t)
	dir, err := buildSite()
	testenv.OK(t, err)
	return dir
}

func serveSite(t testing.TB, dir string) *host {
	h, files := &host{}, http.FileServer(http.Dir(dir))
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch parts := strings.SplitN(r.URL.Path, "/", 4); {
		case len(parts) < 4:
			http.NotFound(w, r)
		case h.failing.Load() && strings.HasSuffix(r.URL.Path, ".bin"):
			http.Error(w, "down", http.StatusServiceUnavailable)
		default:
			http.StripPrefix(strings.Join(parts[:3], "/"), files).ServeHTTP(countingWriter{w, &h.sent}, r)
		}
	}))
	t.Cleanup(h.Close)
	return h
}

// visit opens a site's page, with a notebook unless name is empty.
func (p page) visit(site, name string) {
	p.t.Helper()
	if name != "" {
		name = "?path=" + name
	}
	p.do(chromedp.Navigate(site + "/lab/index.html" + name))
	p.waitFor(`jupyterapp.serviceManager.kernelspecs.specs.kernelspecs.puzzlebook && !document.getElementById("jupyterlab-splash")`)
	p.eval("jupyterapp.restored")
	if name != "" {
		p.awaitNotebook()
	}
}

func (p page) awaitNotebook() {
	p.t.Helper()
	p.waitFor(panel + ".context.isReady")
	p.eval(panel + `.content.notebookConfig = {...` + panel + `.content.notebookConfig, windowingMode: "none"}`)
}

func (h *host) course() string { return h.URL + "/school/course" }

// openOnSite uploads a notebook to our site in a new browser, and opens it.
func openOnSite(t testing.TB, path string, more ...chromedp.ExecAllocatorOption) (page, *host) {
	t.Helper()
	h := serveSite(t, ourSite(t))
	p := newPage(t, more...)
	p.visit(h.course(), "")
	p.upload(filepath.Base(path), testenv.Must(os.ReadFile(path)))
	p.eval(fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q}).then(() => true)`, filepath.Base(path)))
	p.awaitNotebook()
	p.waitIdle()
	return p, h
}

func asJSON(value any) string { return string(testenv.Must(json.Marshal(value))) }

// upload saves a file as the file browser's button does.
func (p page) upload(name string, content []byte) {
	p.t.Helper()
	model := map[string]any{"name": name, "type": "file", "format": "base64", "content": content}
	p.eval(fmt.Sprintf("jupyterapp.serviceManager.contents.save(%q, %s)", name, asJSON(model)))
}

// download returns a file as the file browser would give it.
func (p page) download(name string) string {
	p.t.Helper()
	return p.eval(fmt.Sprintf("jupyterapp.serviceManager.contents.getDownloadUrl(%q).then(fetch).then(reply => reply.text())", name))
}

// downloadNotebook presses the button at the top of the page, and returns the path of what the browser would save.
func (p page) downloadNotebook() string {
	p.t.Helper()
	text := p.eval(`new Promise(resolve => {
		HTMLAnchorElement.prototype.click = function () { resolve(fetch(this.href).then(reply => reply.text())) };
		document.querySelector("#puzzlebook-notice button").click();
	})`)
	path := filepath.Join(p.t.TempDir(), "downloaded.ipynb")
	writeFile(p.t, path, text)
	return path
}

// newKernel starts one with no notebook, in a new folder, for execute. It ends the one before.
func (p page) newKernel() {
	p.t.Helper()
	p.eval(`(async ({contents, sessions}) => {
		await window.session?.shutdown();
		const path = (await contents.newUntitled({type: "directory"})).path + "/test.ipynb";
		window.session = await sessions.startNew({path, name: path, type: "notebook", kernel: {name: "puzzlebook"}});
		await session.kernel.info;
	})(jupyterapp.serviceManager)`)
}

// execute runs code on that kernel.
func (p page) execute(code string) (c cell) {
	p.t.Helper()
	text := p.eval(`(async () => {
		const outputs = [], future = session.kernel.requestExecute({code: ` + asJSON(code) + `, allow_stdin: false});
		future.onIOPub = ({header: {msg_type}, content}) => {
			const id = content.transient?.display_id, earlier = id && outputs.find(o => o.transient?.display_id === id);
			if (earlier) earlier.data = content.data;
			else if (/^(stream|error|display_data|execute_result)$/.test(msg_type)) outputs.push({output_type: msg_type, ...content});
		};
		await future.done;
		return JSON.stringify(outputs);
	})()`)
	testenv.OK(p.t, json.Unmarshal([]byte(text), &c.Outputs))
	return c
}
