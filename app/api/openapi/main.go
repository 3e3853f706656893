// Openapi prints the API's description, from which the front end's types are generated.
package main

import (
	"fmt"
	"log"

	"tidings/app/api"
)

func main() {
	description, err := api.OpenAPI()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(description))
}
