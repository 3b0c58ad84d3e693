// foundry-vtt-types client/applications/ux/form-data-extended. Keys stay flat.
function valueOf(field) {
  if (field.type === "checkbox")
    return field.hasAttribute("value") ? (field.checked ? field.value : null) : field.checked;
  if (field.type === "select-multiple") return Array.from(field.selectedOptions, ({ value }) => value);
  const numeric = ["number", "range"].includes(field.type) || field.dataset.dtype === "Number";
  return numeric ? (field.value === "" ? null : Number(field.value)) : field.value;
}

export class FormDataExtended extends FormData {
  object = {};

  constructor(form) {
    super(form);
    const fields = [...form.elements].filter((field) => field.name && !field.matches("button, :disabled"));
    for (const [name, group] of Map.groupBy(fields, (field) => field.name)) {
      if (group[0].type === "radio") this.object[name] = group.find(({ checked }) => checked)?.value ?? null;
      else this.object[name] = group.length > 1 ? group.map(valueOf) : valueOf(group[0]);
    }
  }
}
