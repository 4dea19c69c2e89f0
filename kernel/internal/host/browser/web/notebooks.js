/* exported mendNotebooks, saveInTurn */

// mendNotebooks does two things that Jupyter's server does to a notebook, and JupyterLite does not.
function mendNotebooks(contents) {
  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  const cellsOf = (model) => (model?.type === "notebook" && model.content?.cells?.filter?.(Boolean)) || [];

  // A file has each output as a list of lines, which would be shown with commas between.
  contents.get = async (...args) => {
    const model = await get(...args);
    for (const { data = {} } of cellsOf(model).flatMap((cell) => cell.outputs ?? [])) {
      for (const type in data) if (Array.isArray(data[type]) && !type.endsWith("json")) data[type] = data[type].join("");
    }
    return model;
  };

  // An upload must not be trusted because it says so.
  contents.save = async (path, model) => {
    const saved = await save(path, model);
    const isUpload = model?.type === "file" && (model.chunk ?? -1) === -1 && saved.type === "notebook";
    const book = isUpload ? await get(path, { content: true, format: "json" }).catch(() => null) : null; // it may be no JSON
    const claims = cellsOf(book).filter((cell) => cell.metadata?.trusted);
    for (const cell of claims) delete cell.metadata.trusted;
    return claims.length > 0 ? save(path, book) : saved;
  };
}

// saveInTurn has an open file's saves wait for each other. One that crossed an autosave would take it for someone else's change.
function saveInTurn(_, context) {
  if (!Object.hasOwn(context, "save")) {
    const save = context.save.bind(context);
    let turn = Promise.resolve();
    context.save = () => (turn = turn.catch(() => {}).then(save));
  }
}
