// Without `validatorUrl: null` the viewer would call an outside host.
SwaggerUIBundle({ url: "/openapi.yaml", dom_id: "#viewer", validatorUrl: null, deepLinking: true });
