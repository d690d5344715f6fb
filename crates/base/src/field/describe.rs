//! Fields as JSON Schema (draft 7), and as a table for the manual.

use serde_json::{Value as Json, json};

use super::{Field, FieldShape, ListField, NumberField, Values};

/// The `properties` of an object with these fields.
pub fn properties<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Values {
    let property = |field: &Field| {
        let mut schema = schema(&field.shape);
        schema["description"] = field.about.as_str().into();
        if let Some(default) = &field.default {
            schema["default"] = default.clone();
        }
        (field.key.clone(), schema)
    };
    fields.into_iter().map(property).collect()
}

fn schema(shape: &FieldShape) -> Json {
    match shape {
        FieldShape::Flag => json!({ "type": "boolean" }),
        FieldShape::Number(number) => number_schema(number),
        FieldShape::Choice(choice) => {
            let options = choice.options.iter().filter(|option| !option.value.is_empty());
            json!({ "enum": options.map(|option| shape.written(&option.value.as_str().into())).collect::<Json>() })
        }
        FieldShape::Text(text) => {
            let others =
                [(text.numbers, "number"), (text.flags, "boolean")].into_iter().filter(|(is_taken, _)| *is_taken);
            let types: Json = ["string"].into_iter().chain(others.map(|(_, name)| name)).collect();
            json!({ "type": types })
        }
        FieldShape::List(list) => list_schema(list),
        FieldShape::Table(list) => json!({
            "type": "object",
            "additionalProperties": schema(&list.item),
            "minProperties": list.length.least,
            "maxProperties": list.length.most,
        }),
        FieldShape::Record { fields } => json!({
            "type": "object",
            "properties": properties(fields),
            "required": fields.iter().filter(|field| field.required).map(|field| field.key.as_str()).collect::<Json>(),
            "additionalProperties": false,
        }),
        FieldShape::Pairs { .. } => json!({ "type": "array", "items": { "type": "string" } }),
        FieldShape::Grid(_) | FieldShape::Cells { .. } => json!({ "type": "string" }),
        FieldShape::Position { .. } => json!({ "type": ["integer", "string"] }),
        FieldShape::Either { .. } => json!({ "anyOf": shape.parts().into_iter().map(schema).collect::<Json>() }),
        FieldShape::Anything => json!({}),
    }
}

fn number_schema(number: &NumberField) -> Json {
    let mut schema = json!({ "type": if number.whole { "integer" } else { "number" } });
    for (key, bound) in [("minimum", number.least), ("maximum", number.most)] {
        if let Some(bound) = bound {
            schema[key] = bound.into();
        }
    }
    match &number.any {
        Some(any) => json!({ "anyOf": [schema, { "const": any }] }),
        None => schema,
    }
}

fn list_schema(list: &ListField) -> Json {
    json!({
        "type": if list.letters { json!(["string", "array"]) } else { json!("array") },
        "items": schema(&list.item),
        "minItems": list.length.least,
        "maxItems": list.length.most,
    })
}

/// In Markdown. Ranges and defaults come from the declarations, so that `about` need not repeat them.
pub fn manual_table(fields: &[Field]) -> String {
    let mut table = String::from("| Key | Value |\n| --- | --- |\n");
    for field in fields {
        let key = match &field.shape {
            FieldShape::Table(_) => format!("[{}]", field.key),
            FieldShape::List(list) if matches!(*list.item, FieldShape::Record { .. }) => format!("[[{}]]", field.key),
            _ => field.key.clone(),
        };
        let limits = match &field.shape {
            FieldShape::Number(NumberField { least: Some(least), most: Some(most), whole: true, .. }) => {
                format!(" From {least} to {most}.")
            }
            _ => String::new(),
        };
        let default = field.default.as_ref().map(|default| format!(" `{default}` where absent.")).unwrap_or_default();
        table += &format!("| `{key}` | {}{limits}{default} |\n", field.about.replace('\n', " "));
    }
    table
}
