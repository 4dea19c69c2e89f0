package literal

import "reflect"

// Copy returns values that share no memory with the originals. Pointers that were equal are still equal.
func Copy(values []reflect.Value) []reflect.Value {
	made := copies{}
	all := make([]reflect.Value, len(values))
	for i, v := range values {
		all[i] = made.of(v)
	}
	return all
}

type copies map[visit]reflect.Value

func (made copies) of(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	made.detach(fresh)
	return fresh
}

// detach gives a variable its own copy of all that it refers to.
func (made copies) detach(v reflect.Value) {
	switch v.Kind() {
	case reflect.Array:
		for i := range v.Len() {
			made.detach(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			made.detach(open(v.Field(i)))
		}
	case reflect.Interface:
		if !v.IsNil() && v.Type() != reflect.TypeFor[error]() { // errors.Is would not know a copy
			v.Set(made.of(v.Elem()))
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !v.IsNil() {
			v.Set(made.target(v))
		}
	}
}

// open returns a variable's field, which reflect would not let us take or set if its name is lower case.
func open(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func (made copies) target(v reflect.Value) reflect.Value {
	here := visitTo(v)
	if fresh, ok := made[here]; ok {
		return fresh
	}
	switch v.Kind() {
	case reflect.Pointer:
		made[here] = reflect.New(v.Type().Elem())
		made[here].Elem().Set(v.Elem())
		made.detach(made[here].Elem())
	case reflect.Slice:
		made[here] = reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(made[here], v)
		for i := range v.Len() {
			made.detach(made[here].Index(i))
		}
	default:
		made[here] = reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			made[here].SetMapIndex(made.of(key), made.of(value))
		}
	}
	return made[here]
}
